#include "core/compute/fault_advice.hpp"

#include <utility>

#include "core/compute/build.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

/// Computes the lines of a design, some at a time.
class FaultSurvey {
 public:
  explicit FaultSurvey(const Design& design) : design_(design) {
    for (const FormulaLine* line : all_formula_lines(design)) {
      const bool is_record_check = line->role == FormulaRole::Check && !line->collection.empty();
      if (line->is_sound() && line->role != FormulaRole::Function && !is_record_check) lines_.push_back({line});
    }
  }

  /// Computes one line, for one record. False when none is left.
  bool advance() {
    if (next_ == lines_.size()) return false;
    Surveyed& surveyed = lines_[next_];
    const FormulaLine& line = *surveyed.line;
    if (line.collection != collection_)
      ids_ = ids_within(design_, kKindOf<names::Record>, collection_ = line.collection);
    if (next_record_ == (line.collection.empty() ? 1 : ids_.size())) {
      next_record_ = 0;
      return ++next_ < lines_.size();
    }
    const Record record{line.collection, line.collection.empty() ? "" : ids_[next_record_]};
    Evaluation result = build_.evaluate(line, &record);
    ++next_record_;
    if (result.lack && is_told_at(line, *result.lack) && surveyed.count++ == 0)
      surveyed = {&line, std::move(result), record.id, 1};
    return true;
  }

  void report(Check& check) const {
    for (const auto& [line, first, record, count] : lines_) {
      const auto written = count == 0 ? std::nullopt : where_written(check, *line);
      if (!written) continue;
      // The way to another line's lack is known only if this pass was the first to compute it, so it is not marked.
      const bool is_own = first.lack->line == line;
      const Place place = is_own && !first.lack->span.empty() ? written->place_of(first.lack->span) : written->mark();
      const std::string records = record.empty() ? ""
                                  : count == 1   ? fmt::format(" for `{}`", record)
                                                 : fmt::format(" for {}. For `{}`", count_of(count, "record"), record);
      check.on(place).report(Code::AdviceFormulaFails, place.span, "{} {}{}: {}.", line->title(),
                             first.chart ? "has cells without a result" : "has no result", records,
                             is_own ? first.lack->reason : first.lack->words());
    }
  }

  AdvicePace pace;

 private:
  struct Surveyed {
    const FormulaLine* line = nullptr;
    /// The first evaluation that failed, its record, and how many failed.
    Evaluation first;
    std::string_view record;
    std::size_t count = 0;
  };

  /// What is another line's or another file's fault is told there. A column may have empty cells.
  static bool is_told_at(const FormulaLine& line, const Lack& lack) {
    const FormulaLine* origin = lack.line;
    switch (lack.kind) {
      case Lack::Kind::NoGuess: return false;
      case Lack::Kind::AbsentField: return line.collection.empty();
      case Lack::Kind::Fault:
        // It is the check's own complaint.
        if (line.role == FormulaRole::Check) return false;
        if (origin == nullptr) return true;
        break;
      case Lack::Kind::Unreadable: break;
    }
    return origin == &line || (origin != nullptr && origin->role == FormulaRole::Function && origin->is_sound());
  }

  Design design_;
  const Build& build_ = default_build(design_);
  std::vector<Surveyed> lines_;
  std::size_t next_ = 0;
  std::string_view collection_;
  std::vector<std::string_view> ids_;
  std::size_t next_record_ = 0;
};

}  // namespace

bool AdvicePace::finish(Check& check, const Design& design,
                        const std::function<std::optional<std::size_t>()>& advance) {
  constexpr std::size_t kMostFilesAtOnce = 300;
  constexpr std::size_t kStepsAtOnce = 400'000;
  constexpr std::size_t kStepsInSlice = 20'000;
  const bool is_first = std::exchange(is_new_, false);
  if (!is_finished_ && (!is_first || design.package().files().size() <= kMostFilesAtOnce)) {
    const Build& build = default_build(design);
    const std::size_t first_step = build.steps();
    const std::size_t allowed = is_first ? kStepsAtOnce : kStepsInSlice;
    std::size_t steps = 0;
    allowance_ = std::max(allowed, 2 * allowance_);
    build.within(allowance_, [&] {
      while (!is_finished_ && steps < allowed) {
        const auto taken = advance();
        steps += taken.value_or(0);
        is_finished_ = !taken;
        if (taken) allowance_ = 0;
      }
    });
    check.spend(steps + build.steps() - first_step);
  }
  if (!is_finished_) check.suspend();
  return is_finished_;
}

void advise_on_failing_formulas(Check& check) {
  if (!has_formulas(check)) return;
  const Design design(check.all_data());
  auto& survey = design.package().derived<FaultSurvey>(design);
  const auto advance = [&] { return survey.advance() ? std::optional<std::size_t>(0) : std::nullopt; };
  if (survey.pace.finish(check, design, advance)) survey.report(check);
}

}  // namespace opengdd
