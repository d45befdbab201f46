#include "core/diff/renames.hpp"

#include "core/diff/portraits.hpp"
#include "core/language/file_types.hpp"
#include "core/model/chapters.hpp"
#include "core/model/edits/trial.hpp"
#include "core/model/occurrences.hpp"
#include "core/model/rename/new_names.hpp"
#include "core/model/rename/rename.hpp"

namespace opengdd {
namespace {

/// What owns or is named by others comes before them.
constexpr std::array<std::pair<NameKind, Difference::Subject>, 18> kRenameable{{
    {kKindOf<names::Key>, Difference::Subject::Number},
    {kKindOf<names::Collection>, Difference::Subject::Record},
    {kKindOf<names::Record>, Difference::Subject::Record},
    {kKindOf<names::Field>, Difference::Subject::Schema},
    {kKindOf<names::Column>, Difference::Subject::Schema},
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

Traits spelling_of(const Name& name) {
  std::string id = full_id_of(name);
  std::ranges::replace_if(
      id, [](char c) { return c == '.' || c == '_'; }, '-');
  const std::vector<std::string_view> words = split(id, '-');
  return Traits({words.begin(), words.end()});
}

/// How much speaks for the two being one thing. Zero when it is too little.
double evidence_of_rename(const Portrait& old, const Portrait& fresh) {
  constexpr double kHalf = 0.5;
  constexpr double kMost = 0.75;
  constexpr double kWeightOfSpelling = 0.1;
  const double content = old.content.likeness(fresh.content);
  const double uses = old.uses.likeness(fresh.uses);
  const double spelling = spelling_of(old.name).likeness(spelling_of(fresh.name));
  const bool is_unused = old.uses.empty() && fresh.uses.empty();
  bool is_enough = false;
  if (std::holds_alternative<names::Key>(old.name)) {
    // Many numbers are equal by chance, and one that is renamed may be tuned as well.
    is_enough = content == 1 ? uses > kHalf || (fresh.uses.empty() && (is_unused || old.is_missed) && spelling > 0)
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

/// The names of a kind that only `own` has, by owner.
std::map<std::string, std::vector<Name>> names_only_in(const Design& own, const Design& other, NameKind kind) {
  std::map<std::string, std::vector<Name>> names;
  for (const std::string_view id : full_ids(own, kind)) {
    if (full_ids(other, kind).contains(id)) continue;
    const Name name = kind.name(id);
    // A heading that nothing cites is only wording.
    if (kind != kKindOf<names::Section> || occurrences_of(own, name).front().is_used)
      names[owner_of(own, name)].push_back(name);
  }
  return names;
}

struct RenameCandidates {
  std::vector<Portrait> gone;
  std::vector<Portrait> come;

  /// Each with each.
  bool are_too_many() const {
    constexpr std::size_t kMostPairs = 40'000;
    return gone.size() * come.size() > kMostPairs;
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
  std::vector<Best> for_gone(candidates.gone.size());
  std::vector<Best> for_come(candidates.come.size());
  for (std::size_t old = 0; old < for_gone.size(); ++old) {
    for (std::size_t fresh = 0; fresh < for_come.size(); ++fresh) {
      const double evidence = evidence_of_rename(candidates.gone[old], candidates.come[fresh]);
      for_gone[old].consider(evidence, fresh);
      for_come[fresh].consider(evidence, old);
    }
  }
  for (std::size_t old = 0; old < for_gone.size(); ++old) {
    const auto& fresh = for_gone[old].index;
    if (fresh && for_come[*fresh].index == old)
      pairs.emplace_back(candidates.gone[old].name, candidates.come[*fresh].name);
  }
}

std::vector<std::pair<Name, Name>> find_renames(const Design& before, const Design& after, NameKind kind) {
  std::vector<std::pair<Name, Name>> pairs;
  PortraitPainter old(before);
  PortraitPainter fresh(after);
  auto come = names_only_in(after, before, kind);
  for (const auto& [owner, gone] : names_only_in(before, after, kind)) {
    if (come[owner].empty()) continue;
    RenameCandidates all;
    for (const Name& name : gone)
      all.gone.emplace_back(old.paint(name)).is_missed = !occurrences_of(after, name).empty();
    for (const Name& name : come[owner]) all.come.push_back(fresh.paint(name));
    add_best_pairs(all, pairs);
    if (!all.are_too_many()) continue;
    std::map<Traits, RenameCandidates> by_content;
    for (const Portrait& portrait : all.gone) by_content[portrait.content].gone.push_back(portrait);
    for (const Portrait& portrait : all.come) by_content[portrait.content].come.push_back(portrait);
    for (const auto& [content, alike] : by_content) add_best_pairs(alike, pairs);
  }
  return pairs;
}

std::string_view line_around(const File& file, Span span) {
  return file.buffer.line_span(file.buffer.line_of(span.begin)).in(file.text());
}

/// A citation that the designer did not rename is the same in both designs, and must stay so.
void spare_citations_left_behind(Change& change, const Design& before, const Design& after, const Name& name) {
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
  // One rename can make another plain, as when a renamed record links to a second.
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
  try {
    require_renameable(*copy_, rename.from);
    Change change = untried_rename(*copy_, rename.from, own_part(after_, rename.to));
    spare_citations_left_behind(change, *copy_, after_, rename.from);
    make_change(*copy_, change);
  } catch (const RenameRefused&) {
    // It then shows as one thing removed and another added.
    return;
  }
  renames_.push_back(std::move(rename));
}

}  // namespace opengdd
