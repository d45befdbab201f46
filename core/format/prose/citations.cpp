#include "core/format/prose/citations.hpp"

#include "core/format/addresses.hpp"
#include "core/format/advice/nested_keys.hpp"
#include "core/format/tuning/numbers.hpp"
#include "core/index/faults.hpp"
#include "core/index/paths.hpp"
#include "core/syntax/dotted_names.hpp"
#include "core/syntax/identifiers.hpp"

namespace opengdd {
namespace {

class CitationChecker {
 public:
  CitationChecker(Check& check, const CodeSpan& code)
      : check_(check), code_(code.outer), span_(code.content), token_(span_.in(check.text())) {}

  void run() {
    if (before(token_, '.') == "runtime") return check_runtime_value();
    if (contains(token_, ":")) return check_retired_form();
    if (!is_dotted(token_)) return;
    const std::vector<AddressStep> steps = steps_of(check_, token_);
    if (steps.empty()) return;
    const AddressStep& target = steps.back();
    const bool exists = check_.has(*target.kind, target.name);
    // §9.1 rule 8: a color that does not exist is no mention of its palette.
    refer_to_steps(check_, steps, token_, span_, exists || target.kind != &kColor ? Use::Prose : Use::Text);
    if (target.kind == &kKey) return check_key(target.name, exists);
    if (!exists) check_missing(steps);
  }

 private:
  Finding& dangle(std::string_view section, std::string_view why) {
    Finding& finding = check_.report(Code::ProseCitationDangling, span_, "`{}` {}.", shortened(token_), why);
    finding.section = section;
    return finding.because(DanglingCode{code_, looks_like_file_name(token_)});
  }

  void suggest(Finding& finding, const AddressStep& step) {
    const std::string_view near = check_.nearest(*step.kind, step.name);
    if (near.empty()) return;
    const std::size_t name_begin = step.span.end - step.name.size();
    finding.suggest(fmt::format("{}{}{}", token_.substr(0, name_begin), near, token_.substr(step.span.end)));
  }

  /// §4b.1: using a runtime address declares it.
  void check_runtime_value() {
    if (!is_runtime_address(token_)) {
      dangle("§4b",
             "is not a runtime address. One is `runtime.` and a name, as in `runtime.gold`, with nothing else in the "
             "backticks");
      return;
    }
    const std::string_view name = after(token_, '.');
    check_.declare(kRuntimeValue, name, Span::within(check_.text(), name), "");
  }

  void check_key(std::string_view key, bool exists) {
    const bool has_prefix = key.size() != token_.size();
    if (exists && has_prefix) return check_table_prefix(key);
    if (exists || !are_keys_known(check_)) return;
    if (check_.has(kNestedKey, key)) {
      dangle("§4", kNestedKeyFault).note(check_.place_of(kNestedKey, key), "it is nested here").faults = {NestedKeys{}};
      return;
    }
    Finding& finding = dangle("§4", "is not in tuning.json");
    // `ranges.<key>` would still dangle with just the number there.
    finding.because(MissingKey{std::string(key), !token_.starts_with("ranges."), !has_prefix});
    if (const std::string current = current_spelling(); !current.empty()) {
      finding.suggest(current).fixes.back().safety = FixSafety::Safe;
    } else {
      suggest(finding, {&kKey, std::string(key), Span(token_.size() - key.size(), token_.size())});
    }
  }

  void check_table_prefix(std::string_view key) {
    const bool wants_range = token_.starts_with("ranges.");
    const bool resolves = wants_range ? check_.has(kRange, key) : !find_key(check_, key)->is_open;
    if (resolves || !are_keys_known(check_)) return;
    dangle("§4", wants_range ? "cites a range, but that number has none" : "is not in `values`: that number is open")
        .fix(fmt::format("Change to `{}`", key), span_, std::string(key), safe_if(!wants_range));
  }

  /// For a prefix that is no form, an older format's address (Appendix A), or a misspelled reserved word.
  std::string current_spelling() const {
    const std::string_view head = before(token_, '.');
    const std::string_view rest = after(token_, '.');
    if (is_one_of(head, {"open", "tuning"}) && check_.has(kKey, rest)) return std::string(rest);
    if (head == "constraints" && is_one_of(before(rest, '.'), {"colors", "timing", "thresholds"}) &&
        contains(rest, ".")) {
      return rest.starts_with("thresholds.") ? owned_name("contrast", after(rest, '.')) : std::string(rest);
    }
    const std::string lower = ascii_lower(head);
    const std::string word = lower == "colours" ? "colors" : lower;
    for (const std::string& reserved : {word, word + "s", word.substr(0, word.size() - 1)}) {
      if (!is_reserved_segment(reserved)) continue;
      std::string address = owned_name(reserved, rest);
      const auto steps = steps_of(check_, address);
      if (!steps.empty() && check_.has(*steps.back().kind, steps.back().name)) return address;
    }
    return "";
  }

  /// Blames the first step that does not exist.
  void check_missing(const std::vector<AddressStep>& steps) {
    const auto is_missing = [&](const AddressStep& step) {
      return step.kind != &kField && !check_.has(*step.kind, step.name);
    };
    const AddressStep& step = *std::ranges::find_if(steps, is_missing);
    const std::string home = step.kind->naming->home(step.name);
    if (check_.has(kBrokenFile, home) || (step.kind == &kRule && !are_keys_known(check_))) return;
    // §1b rule 11: a field that the schema declares can be cited, even on a record that does not hold it.
    if (step.kind == &kFieldValue &&
        (check_.has(kField, steps[2].name) || check_.has(kBrokenFile, schema_path(steps[0].name))))
      return;

    const std::string why =
        check_.entry(home) == nullptr
            ? fmt::format("names nothing, because there is no {}", shortened(home))
            : fmt::format("names no {} in {}", step.kind == &kFieldValue ? "field" : step.kind->noun, home);
    Finding& finding = dangle(step.kind->naming->section, why);
    if (steps.front().kind != &kCollection) {
      finding.because(MissingName{steps.back().kind, steps.back().name});
    } else if (steps.size() > 1 && step.kind != &kFieldValue) {
      const std::string_view field = steps.size() > 2 ? after(steps[2].name, '.') : "";
      finding.because(MissingRecord{steps[0].name, std::string(after(steps[1].name, '.')), std::string(field)});
    }
    if (is_reserved_extension(after_last(token_, '.'))) {
      finding.message += " To mention this file by name, leave out the backticks.";
    }
    suggest(finding, step);
  }

  /// Appendix A: the colon forms of older formats. One with a placeholder in it is only talk about the form.
  void check_retired_form() {
    if (token_.find_first_of("<>") != kNotFound) return;
    const auto parts = split(token_, ':');
    std::string current;
    if (parts[0] == "state") {
      current = parts.size() == 3 && parts[1] == "number" ? address_of(kRuntimeValue, parts[2]) : "";
    } else if (parts[0] == "descriptor" && parts.size() > 2 && !parts[1].empty() &&
               !after(after(token_, ':'), ':').empty()) {
      current = parts[1] == "mood" ? owned_name("mood", parts[2]) : "";
    } else if (token_.substr(0, skip_while(token_, 0, is_word)) == kCollectionsFolder) {
      current = parts[0] == kCollectionsFolder ? address_of(kCollection, parts[1]) : "";
    } else {
      return;
    }
    Finding& finding = check_
                           .report(Code::ProseReferenceDangling, span_,
                                   "`{}` is how older formats wrote a reference. Addresses now have dots, not colons.",
                                   shortened(token_))
                           .suggest(is_dotted(current) ? current : "")
                           .because(DanglingCode{code_});
    if (!finding.fixes.empty()) finding.fixes.back().safety = safe_if(current.ends_with(parts.back()));
  }

  Check& check_;
  Span code_;
  Span span_;
  std::string_view token_;
};

}  // namespace

void check_inline_code(Check& check, const CodeSpan& code) { CitationChecker(check, code).run(); }

}  // namespace opengdd
