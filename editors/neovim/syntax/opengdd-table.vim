" The server colors the header. A long table's bars and escapes are cheaper to find here.
syntax match OpenGDDFaint /|/
syntax match SpecialChar /\\[|\\nrtsu]/
