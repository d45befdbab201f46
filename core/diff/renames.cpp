#include "core/diff/renames.hpp"

#include "core/diff/fingerprints.hpp"
#include "core/language/file_types.hpp"
#include "core/model/chapters.hpp"
#include "core/model/edits/trial.hpp"
#include "core/model/occurrences.hpp"
#include "core/model/rename/new_names.hpp"
#include "core/model/rename/rename.hpp"

namespace opengdd {
namespace {

/// In the order in which renames are looked for: an owner before its parts, and a name before what cites it.
constexpr std::array<std::pair<NameKind, Difference::Subject>, 21> kRenameable{{
    {kKindOf<names::Key>, Difference::Subject::Number},
    {kKindOf<names::Collection>, Difference::Subject::Record},
    {kKindOf<names::Record>, Difference::Subject::Record},
    {kKindOf<names::Field>, Difference::Subject::Schema},
    {kKindOf<names::Column>, Difference::Subject::Schema},
    {kKindOf<names::Function>, Difference::Subject::Formula},
    {kKindOf<names::Figure>, Difference::Subject::Formula},
    {kKindOf<names::Check>, Difference::Subject::Formula},
    {kKindOf<names::Rule>, Difference::Subject::Rule},
    {kKindOf<names::Question>, Difference::Subject::Question},
    {kKindOf<names::Option>, Difference::Subject::Question},
    {kKindOf<names::RuntimeValue>, Difference::Subject::Clock},
    {kKindOf<names::Mode>, Difference::Subject::Clock},
    {kKindOf<names::Clock>, Difference::Subject::Clock},
    {kKindOf<names::Ruleset>, Difference::Subject::Wording},
    {kKindOf<names::Palette>, Difference::Subject::Direction},
    {kKindOf<names::Color>, Difference::Subject::Direction},
    {kKindOf<names::DirectionEntry>, Difference::Subject::Direction},
    {kKindOf<names::Contract>, Difference::Subject::Contract},
    {kKindOf<names::Test>, Difference::Subject::Test},
    {kKindOf<names::Section>, Difference::Subject::Wording},
}};

TokenBag spelling_of(const Name& name) {
  std::string id = full_id_of(name);
  std::ranges::replace_if(
      id, [](char c) { return c == '.' || c == '_'; }, '-');
  const std::vector<std::string_view> words = split(id, '-');
  return TokenBag({words.begin(), words.end()});
}

/// A score for `old` having been renamed to `fresh`. Zero when the evidence is too weak.
double evidence_of_rename(const Fingerprint& old, const Fingerprint& fresh) {
  constexpr double kHalf = 0.5;
  constexpr double kMost = 0.75;
  constexpr double kWeightOfSpelling = 0.1;
  const double content = old.content.similarity(fresh.content);
  const double uses = old.uses.similarity(fresh.uses);
  const double spelling = spelling_of(old.name).similarity(spelling_of(fresh.name));
  const bool is_unused = old.uses.empty() && fresh.uses.empty();
  bool is_enough = false;
  if (std::holds_alternative<names::Key>(old.name)) {
    // Many numbers are equal by chance, and one that is renamed may be tuned as well.
    is_enough = content == 1 ? uses > kHalf || (fresh.uses.empty() && (is_unused || old.is_still_cited) && spelling > 0)
                             : uses > kMost && spelling > 0;
  } else if (old.content.empty()) {
    is_enough = uses > kHalf;
  } else {
    is_enough =
        content == 1 || (content >= kHalf && uses > kHalf) || (content > kMost && is_unused && spelling > kHalf);
  }
  return is_enough ? content + uses + spelling * kWeightOfSpelling : 0;
}

/// A rename keeps the owner: a record its collection, and an option its question.
std::string owner_of(const Design& design, const Name& name) {
  if (const auto* section = std::get_if<names::Section>(&name)) return section->owner;
  const std::string id = full_id_of(name);
  return id.substr(0, id.size() - own_part(design, name).size());
}

/// One of the two designs.
struct ComparedDesign {
  Design design;
  ChapterCache chapters{};

  std::vector<Occurrence> occurrences(const Name& name) { return chapters.visible_occurrences_of(design, name); }

  /// Whether a review may name it. A heading must also be cited, or else it is only wording.
  bool shows(const Name& name) {
    const std::vector<Occurrence> visible = occurrences(name);
    if (visible.empty() || visible.front().use) return false;
    if (!std::holds_alternative<names::Section>(name)) return true;
    // Words from a comment in the heading can get into its anchor.
    const Occurrence& heading = visible.front();
    return visible.back().use && anchor_of(chapters.tree_of(*heading.file).visible().part(heading.span)) ==
                                     anchor_of(heading.span.in(heading.file->text()));
  }
};

/// The names of a kind that only `own` has, by owner.
std::map<std::string, std::vector<Name>> names_only_in(ComparedDesign& own, const Design& other, NameKind kind) {
  std::map<std::string, std::vector<Name>> names;
  for (const std::string_view id : full_ids(own.design, kind)) {
    if (full_ids(other, kind).contains(id)) continue;
    if (const Name name = kind.name(id); own.shows(name)) names[owner_of(own.design, name)].push_back(name);
  }
  return names;
}

struct RenameCandidates {
  std::vector<Fingerprint> removed;
  std::vector<Fingerprint> added;

  /// To score every pair.
  bool are_too_many() const {
    constexpr std::size_t kMostPairs = 40'000;
    return removed.size() * added.size() > kMostPairs;
  }
};

/// Pairs those of which each is the other's one best match.
void add_best_pairs(const RenameCandidates& candidates, std::vector<std::pair<Name, Name>>& pairs) {
  struct Best {
    double evidence = 0;
    std::optional<std::size_t> index;

    void consider(double other_evidence, std::size_t other_index) {
      if (other_evidence >= evidence) index = other_evidence > evidence ? std::optional(other_index) : std::nullopt;
      evidence = std::max(evidence, other_evidence);
    }
  };
  if (candidates.are_too_many()) return;
  std::vector<Best> for_removed(candidates.removed.size());
  std::vector<Best> for_added(candidates.added.size());
  for (std::size_t old = 0; old < for_removed.size(); ++old) {
    for (std::size_t fresh = 0; fresh < for_added.size(); ++fresh) {
      const double evidence = evidence_of_rename(candidates.removed[old], candidates.added[fresh]);
      for_removed[old].consider(evidence, fresh);
      for_added[fresh].consider(evidence, old);
    }
  }
  for (std::size_t old = 0; old < for_removed.size(); ++old) {
    const auto& fresh = for_removed[old].index;
    if (fresh && for_added[*fresh].index == old)
      pairs.emplace_back(candidates.removed[old].name, candidates.added[*fresh].name);
  }
}

std::vector<std::pair<Name, Name>> find_renames(const Design& before, const Design& after, NameKind kind) {
  std::vector<std::pair<Name, Name>> pairs;
  ComparedDesign old{before};
  ComparedDesign fresh{after};
  auto added = names_only_in(fresh, before, kind);
  for (const auto& [owner, removed] : names_only_in(old, after, kind)) {
    if (added[owner].empty()) continue;
    RenameCandidates all;
    for (const Name& name : removed)
      all.removed.emplace_back(fingerprint_of(before, name, old.chapters)).is_still_cited =
          !fresh.occurrences(name).empty();
    for (const Name& name : added[owner]) all.added.push_back(fingerprint_of(after, name, fresh.chapters));
    add_best_pairs(all, pairs);
    if (!all.are_too_many()) continue;
    std::map<TokenBag, RenameCandidates> by_content;
    for (const Fingerprint& fingerprint : all.removed) by_content[fingerprint.content].removed.push_back(fingerprint);
    for (const Fingerprint& fingerprint : all.added) by_content[fingerprint.content].added.push_back(fingerprint);
    for (const auto& [content, alike] : by_content) add_best_pairs(alike, pairs);
  }
  return pairs;
}

std::string_view line_around(const File& file, Span span) {
  return file.buffer.line_span(file.buffer.line_of(span.begin)).in(file.text());
}

/// A citation that the designer did not rename is the same in both designs, and must stay so.
void skip_stale_citations(Change& change, const Design& before, const Design& after, const Name& name) {
  std::set<std::string_view> lines;
  for (const Occurrence& use : occurrences_of(after, name)) {
    if (is_chapter(*use.file)) lines.insert(line_around(*use.file, use.span));
  }
  for (auto& [path, edits] : change.edits) {
    const File& file = *before.contents(path);
    std::erase_if(edits, [&](const TextEdit& edit) { return lines.contains(line_around(file, edit.span)); });
  }
}

std::unique_ptr<Package> copy_of(const Package& package) {
  auto copy = std::make_unique<Package>(classify_file);
  for (const auto& [path, file] : package.files()) copy->set_file(path, file->entry, std::string(file->text()));
  copy->update(Effort::ErrorsOnly);
  return copy;
}

}  // namespace

RenamedDesign::RenamedDesign(const Package& before, const Package& after) : before_(before), after_(after) {
  // One rename can reveal another, as when a renamed record links to a second.
  constexpr int kMostRounds = 4;
  for (int round = 0; round < kMostRounds; ++round) {
    const std::size_t known = renames_.size();
    for (const auto& [kind, subject] : kRenameable) {
      for (auto& [from, to] : find_renames(package(), after, kind)) apply({subject, std::move(from), std::move(to)});
    }
    if (renames_.size() == known) break;
  }
}

void RenamedDesign::apply(Rename rename) {
  if (!copy_) copy_ = copy_of(before_);
  auto change = check_renameable(*copy_, rename.from).and_then([&] {
    return untried_rename(*copy_, rename.from, own_part(after_, rename.to));
  });
  // It then shows as one thing removed and another added.
  if (!change) return;
  skip_stale_citations(*change, *copy_, after_, rename.from);
  make_change(*copy_, *change);
  renames_.push_back(std::move(rename));
}

}  // namespace opengdd
