#pragma once

#include "core/index/check.hpp"

namespace opengdd {

/// What every JSON file gets: its syntax error under `code`, and advice on repeated keys.
void check_json_syntax(Check& check, Code code);

template <Code SyntaxCode>
void check_json_syntax(Check& check) {
  check_json_syntax(check, SyntaxCode);
}

Finding& report_json_error(Findings findings, Code code, const JsonError& error);
void report_repeated_keys(Findings findings, const JsonDocument& document);
void report_repeated_key(Findings findings, std::string_view key, Span ignored, Place later);

/// ADVICE_ENCODING, for any file that is read.
void check_encoding(Check& check);

}  // namespace opengdd
