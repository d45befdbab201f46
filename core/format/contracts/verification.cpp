#include "core/format/contracts/verification.hpp"

#include "core/format/acceptance_tests.hpp"
#include "core/format/contracts/choices.hpp"
#include "core/format/contracts/expansion.hpp"
#include "core/format/contracts/pack.hpp"
#include "core/format/kinds.hpp"
#include "core/index/paths.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

/// §10.8 rule 4.
void check_pack_digest(Check& check, const Adoption& adoption, const File& pack) {
  const PackDigest* digest = check.find(kPackDigest, pack.path);
  const JsonValue& named = adoption.root["pack"];
  if (digest == nullptr || named.is(digest->exact)) return;
  if (!named.exists()) {
    check.report(Code::ContractPackHash, adoption.root["contract"].mark(),
                 "{} is present, so this definition needs `pack`: \"{}\".", pack.path, digest->exact);
  } else if (!named.string.empty() && named.is(digest->with_line_feeds)) {
    check.report(Code::ContractPackHash, named.mark(),
                 "The line ends of {} were changed to CRLF, perhaps by Git, which changes its digest. Save it with LF, "
                 "and put `*.pack.json -text` in .gitattributes.",
                 pack.path);
  } else {
    check.report(Code::ContractPackHash, named.mark(),
                 "{} is not the pack that this definition names: its digest is \"{}\". Fetch the pack again.",
                 pack.path, digest->exact);
  }
}

class VerificationChecker {
 public:
  VerificationChecker(Check& check, const Adoption& adoption, const File& pack)
      : check_(check),
        adoption_(adoption),
        pack_(pack),
        in_pack_(check.on(pack)),
        expander_(adoption, pack, in_pack_),
        entries_(adoption.root["verification"]) {}

  void run() {
    const JsonValue& templates = pack_.json().root["templates"];
    for (const JsonValue& json : templates.elements()) check_template({adoption_, pack_.text(), json});
    if (expander_.is_exhausted()) {
      in_pack_.report(Code::ContractPackShape, templates.mark(),
                      "These templates generate too many tests for {}.json to check.", adoption_.id);
    }
    for (const JsonValue& entry : entries_) {
      if (!templates.is_array() || ids_.contains(entry.key)) continue;
      check_
          .report(Code::ContractReference, entry.name_span(), "{} has no template `{}`.", pack_.path,
                  shortened(entry.key))
          .suggest(nearest_name(ids_, entry.key));
    }
  }

 private:
  void check_template(const Template& pattern) {
    ids_.insert(pattern.id());
    pattern.check_names(in_pack_);
    if (!pattern.is_usable()) return;
    if (pattern.is_per_row() && expanded_sets_.insert(pattern.row_set()).second) check_row_id(pattern.row_set());
    const std::vector<GeneratedTest> tests = expander_.expand(pattern);
    if (tests.empty()) return check_entry_of_dormant(pattern);
    check_inputs(pattern);
    check_defaults(pattern);
    for (const GeneratedTest& generated : tests) check_generated(pattern, generated.test);
  }

  /// Rule 9.
  void check_row_id(std::string_view row_set) {
    const JsonValue& id = adoption_.fields_of(row_set)["id"];
    if (id["type"].is("string") && id["required"].is_true() && id["unique"].is_true() && id["pattern"].is("kebab-case"))
      return;
    check_.report(Code::ContractRowId, (id.exists() ? id : adoption_.row_sets[row_set]).mark(),
                  "The pack makes a test for each row of `{}`, so it needs a field `id`: a required, unique `string` "
                  "with the pattern `kebab-case`.",
                  shortened(row_set));
  }

  /// Rule 6.
  void check_entry_of_dormant(const Template& pattern) {
    if (!entries_.has(pattern.id()) || expander_.is_exhausted()) return;
    check_
        .report(Code::ContractReference, entries_[pattern.id()].name_span(),
                "With your other choices `{}` generates no test, so it takes no inputs.", shortened(pattern.id()))
        .is_dependent = pattern.awaits_designer();
  }

  bool lacks_input(const Template& pattern, std::string_view input) const {
    return pattern.json["inputs"][input].exists() && !expander_.input_of(pattern, input).exists();
  }

  /// Rule 10.
  void check_inputs(const Template& pattern) {
    const JsonValue& entry = entries_[pattern.id()];
    for (const std::string_view input : {"scope", "seeds"}) {
      if (!lacks_input(pattern, input)) continue;
      check_
          .report(Code::ContractReference,
                  entry.exists() ? entry.name_span() : mark_of_designer_map(adoption_, "verification"),
                  "The pack's test `{0}` needs your `{1}`. Write it in `verification`, under `{0}`.",
                  shortened(pattern.id()), input)
          .is_dependent = true;
    }
  }

  /// Rule 13: a default is put in as it is, so a placeholder inside it stays in the generated test.
  void check_defaults(const Template& pattern) {
    std::vector<Placeholder> unresolved;
    for (const std::string_view input : {"scope", "seeds"}) {
      const auto is_its_use = [&](const Placeholder& use) {
        return use.kind == Placeholder::Kind::Input && use.name == input;
      };
      if (entries_[pattern.id()][input].exists() || std::ranges::none_of(pattern.placeholders, is_its_use)) continue;
      collect_placeholders(pack_.text(), pattern.json["inputs"][input]["default"], unresolved);
    }
    for (const Placeholder& placeholder : unresolved) {
      in_pack_.report(Code::ContractPlaceholder, placeholder.span,
                      "A placeholder in a `default` is never filled in, so it stays in the test for {}.json.",
                      adoption_.id);
    }
  }

  void check_generated(const Template& pattern, JsonValue test) {
    if (const JsonValue& claims = test["direction_claims"]; claims.exists()) {
      in_pack_.report(Code::ContractTestDirectionClaims, claims.name_span(),
                      "A pack's test cannot have `direction_claims`. Only the game's own tests cover its promises.");
      std::erase_if(test.children, [](const JsonValue& field) { return field.key == "direction_claims"; });
    }
    const std::size_t earlier_findings = check_.reported().size();
    check_test_fields(check_, in_pack_, test);
    for (Finding& finding : check_.reported().subspan(earlier_findings)) {
      // A fix would write over the placeholder that the text came from.
      finding.fixes.clear();
      finding.is_dependent = finding.code == Code::VerificationGeneralSeeds && lacks_input(pattern, "seeds");
    }
  }

  Check& check_;
  const Adoption& adoption_;
  const File& pack_;
  Findings in_pack_;
  Expander expander_;
  Members entries_;
  NameList ids_;
  std::set<std::string_view> expanded_sets_;
};

}  // namespace

void check_verification(Check& check) {
  if (check.has(kBrokenFile, check.path())) return;
  const Adoption adoption(stem_of(check.path()), check.json().root);
  const File* pack = pack_of(check, adoption);
  if (pack == nullptr || check.has(kBrokenFile, pack->path)) return;
  check_pack_digest(check, adoption, *pack);
  VerificationChecker(check, adoption, *pack).run();
}

}  // namespace opengdd
