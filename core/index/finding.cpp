#include "core/index/finding.hpp"

#include "core/index/file.hpp"
#include "core/index/name_list.hpp"
#include "core/text/slips.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

std::string digits_of(std::string_view name) {
  std::string digits(name);
  std::erase_if(digits, [](char c) { return !is_digit(c); });
  return digits;
}

FixSafety safety_of_respelling(std::string_view typed, std::string_view name) {
  // `wave.2` is another thing than `wave.1`, and no spelling of it.
  if (digits_of(typed) != digits_of(name)) return FixSafety::Unsafe;
  const bool lacks_prefix = name.ends_with('.' + std::string(typed));
  // `fire.min_seconds` is close to `fire.max_seconds`, but is more likely a number that nobody has written yet.
  return lacks_prefix || is_slip(typed, name) ? FixSafety::Safe : FixSafety::NeedsReview;
}

}  // namespace

const File& Place::file() const { return *piece->file; }

Span Place::in_file() const { return span.shifted(piece->offset()); }

std::size_t Place::line() const { return file().buffer.line_of(in_file().begin) + 1; }

std::string_view Place::text() const { return in_file().in(file().text()); }

bool Place::is_before(const Place& other) const {
  return &file() == &other.file() ? in_file() < other.in_file() : file().path < other.file().path;
}

Finding& Finding::note(std::optional<Place> where, std::string text) {
  if (where) notes.push_back({*where, std::move(text)});
  return *this;
}

Finding& Finding::fix(std::string title, Span span, std::string text, FixSafety safety) {
  fixes.emplace_back(std::move(title), TextEdit{span, std::move(text)}, safety);
  return *this;
}

Finding& Finding::suggest(std::string_view name, Span span) {
  if (name.empty()) return *this;
  message += did_you_mean(name);
  return fix(fmt::format("Change to `{}`", name), span, std::string(name),
             safety_of_respelling(place.with(span).text(), name));
}

Finding& Finding::with_data(std::string_view name, FindingDatum datum) {
  data.emplace_back(name, std::move(datum));
  return *this;
}

Finding& Finding::because(Fault fault) {
  faults.push_back(std::move(fault));
  return *this;
}

Finding& Finding::also(Code generic) {
  twin = generic;
  return *this;
}

Finding& Finding::filed_under(std::string path) {
  filed_path = std::move(path);
  return *this;
}

Finding& Findings::report(Code code, Span span, Explanation explanation) {
  Finding& finding = report(code, span, "{}", explanation.headline);
  finding.details = std::move(explanation.lines);
  return finding;
}

Findings Findings::on(const File& file) const { return {list_, file.head}; }

void Findings::withdraw(const std::function<bool(const Finding&)>& is_unwanted) {
  // A finding cannot be assigned to, so the list is made anew.
  std::vector<Finding> kept;
  for (Finding& finding : list_) {
    if (!is_unwanted(finding)) kept.push_back(std::move(finding));
  }
  list_.swap(kept);
}

Finding& Findings::add(Code code, Span span, fmt::string_view message, fmt::format_args args) {
  Finding& finding = list_.emplace_back();
  finding.code = code;
  finding.severity = info_of(code).severity;
  finding.place = {&piece_, span};
  finding.message = fmt::vformat(message, args);
  return finding;
}

}  // namespace opengdd
