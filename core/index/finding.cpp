#include "core/index/finding.hpp"

#include "core/index/file.hpp"
#include "core/index/name_list.hpp"

namespace opengdd {

const File& Place::file() const { return *piece->file; }

Span Place::in_file() const { return span.shifted(piece->offset()); }

std::size_t Place::line() const { return file().buffer.line_of(in_file().begin) + 1; }

Finding& Finding::note(std::optional<Place> where, std::string text) {
  if (where) notes.push_back({*where, std::move(text)});
  return *this;
}

Finding& Finding::fix(std::string title, Span span, std::string text) {
  fixes.push_back({std::move(title), {span, std::move(text)}});
  return *this;
}

Finding& Finding::suggest(std::string_view name, Span span) {
  if (name.empty()) return *this;
  message += did_you_mean(name);
  return fix(fmt::format("Change to `{}`", name), span, std::string(name));
}

Finding& Finding::because(std::any cause) {
  fault = std::move(cause);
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
  Finding& finding = add(code, span, std::move(explanation.headline));
  finding.details = std::move(explanation.lines);
  return finding;
}

void Findings::withdraw(const std::function<bool(const Finding&)>& is_unwanted) {
  // A finding cannot be assigned to, so the list is made anew.
  std::vector<Finding> kept;
  for (Finding& finding : list_) {
    if (!is_unwanted(finding)) kept.push_back(std::move(finding));
  }
  list_.swap(kept);
}

Finding& Findings::add(Code code, Span span, std::string message) {
  Finding& finding = list_.emplace_back();
  finding.code = code;
  finding.severity = info_of(code).severity;
  finding.place = {&piece_, span};
  finding.message = std::move(message);
  return finding;
}

}  // namespace opengdd
