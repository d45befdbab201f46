#include <initializer_list>
#include <vector>

#include "core/document/parts.hpp"
#include "core/model/chapters.hpp"
#include "core/syntax/inlines.hpp"
#include "core/syntax/visible_text.hpp"
#include "core/text/base64.hpp"
#include "core/text/sha256.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {
namespace {

// What the build has bundled from core/document/web.
using Bundle = std::initializer_list<char>;
constexpr Bundle kPageStyle{
#include "core/document/page_style.inc"
};
constexpr Bundle kPageScript{
#include "core/document/page_script.inc"
};
constexpr Bundle kSanitizerScript{
#include "core/document/sanitizer_script.inc"
};
constexpr Bundle kMathematicsScript{
#include "core/document/mathematics_script.inc"
};

std::string_view text_of_bundle(const Bundle& bundle) { return {bundle.begin(), bundle.size()}; }

constexpr std::string_view kPageFrame = R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src {digests}; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>{style}</style>
</head>
<body>
<noscript><h1>{title}</h1><p>This game design needs JavaScript, which previews often lack. Open it in a web browser.</p></noscript>
<script type="application/json" id="data">{data}</script>
{scripts}</body>
</html>
)";

/// As a Content-Security-Policy names a script that may run.
std::string digest_of(std::string_view script) { return fmt::format("'sha256-{}'", to_base64(sha256_bytes(script))); }

/// The libraries that some chapter may need. Without one, the page shows such text as it is written.
struct LibraryNeeds {
  bool sanitizer = false;
  bool mathematics = false;

  void read(const File& chapter) {
    const auto may_need = [&](std::string_view mark) { return contains(chapter.text(), mark); };
    if (!may_need("<") && !may_need("$") && !may_need("math")) return;
    const VisibleText visible(chapter.text());
    const std::string_view text = visible.text();
    const std::vector<ChapterLine> lines = lines_of(text);
    for (const ChapterLine& line : lines) {
      const std::string_view content = without_list_markers(text, line).in(text);
      const bool opens_math = line.kind == ChapterLine::Kind::FenceOpener && contains(ascii_lower(content), "math");
      mathematics = mathematics || opens_math || (line.is_prose() && content.starts_with("$$"));
    }
    for (const Inline& part : inlines_of(text, lines, code_spans(text, lines))) read(text, part);
  }

  void read(std::string_view text, const Inline& part) {
    if (part.kind == Inline::Kind::Code) {
      mathematics = mathematics || (peek(text, part.span.begin - 1) == '$' && peek(text, part.span.end) == '$');
      return;
    }
    const std::string_view written = part.span.in(text);
    mathematics = mathematics || (part.kind == Inline::Kind::Other && contains(written, "$"));
    // A tag may be too long for the scanner, or hold code. An address in angle brackets is no tag.
    for (std::size_t opener = written.find('<'); opener != kNotFound; opener = written.find('<', opener + 1)) {
      const char next = peek(written, skip_while(written, opener + 1, is_alnum));
      sanitizer = sanitizer || (is_alpha(peek(written, opener + 1)) && next != ':' && next != '@');
    }
  }
};

}  // namespace

std::string page_html(const Design& design, std::string_view title, std::string_view data) {
  LibraryNeeds needs;
  for (const File* chapter : chapters_of(design)) needs.read(*chapter);
  std::vector<std::string> digests;
  std::string scripts;
  const auto include = [&](const Bundle& script) {
    digests.push_back(digest_of(text_of_bundle(script)));
    scripts += fmt::format("<script>{}</script>\n", text_of_bundle(script));
  };
  if (needs.sanitizer) include(kSanitizerScript);
  if (needs.mathematics) include(kMathematicsScript);
  include(kPageScript);
  return fmt::format(kPageFrame, fmt::arg("digests", join(digests, " ")), fmt::arg("title", escape_xml(title)),
                     fmt::arg("style", text_of_bundle(kPageStyle)), fmt::arg("data", join(split(data, '<'), "\\u003c")),
                     fmt::arg("scripts", scripts));
}

}  // namespace opengdd
