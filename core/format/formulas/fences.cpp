#include <algorithm>

#include "core/format/formulas/declarations.hpp"
#include "core/format/formulas/resolver.hpp"
#include "core/syntax/comments.hpp"
#include "core/syntax/dotted_names.hpp"
#include "core/syntax/formula_fences.hpp"
#include "core/syntax/identifiers.hpp"

namespace opengdd {
namespace {

/// By path, for each block that may leave a comment open.
constexpr Kind<> kOpenComment{};

bool is_figure_name(std::string_view name) { return is_formula_word(name) || is_legal_key(name); }

bool is_function_name(std::string_view name) { return is_figure_name(name) && find_builtin(name) == nullptr; }

/// Those of the block, counted from its start. The rest of the chapter is read only if a comment may reach into it.
std::vector<Span> comments_in_block(const Check& check) {
  if (!check.has(kOpenComment, check.path()))
    return contains(check.text(), "<!--") ? comments_in_chapter(check.text()) : std::vector<Span>();
  const std::string_view chapter = check.contents(check.path())->text();
  const std::size_t begin = chapter.size() - check.text_from(0).size();
  std::vector<Span> comments;
  for (const Span comment : comments_in_chapter(chapter)) {
    if (comment.end > begin)
      comments.emplace_back(std::max<std::size_t>(comment.begin, begin) - begin, comment.end - begin);
  }
  return comments;
}

/// Declares its name, and gives what is wrong with that, if anything.
std::string declare_name_of(Check& check, const FormulaLine& line, Span span) {
  const std::string& name = line.name;
  if (name.empty()) return {};
  if (line.role == FormulaRole::Check) {
    check.declare(kCheck, name, span);
    return check.all(kCheck, name).size() > 1 ? "is the name of another check too" : "";
  }
  const Naming& naming = line.role == FormulaRole::Function ? kFunctionNaming : kFigureNaming;
  if (!naming.accepts(name))
    return fmt::format("cannot be its name. {}", naming.advice.substr(0, naming.advice.size() - 1));
  const bool is_key = contains(name, ".") && check.has(kKey, name);
  if (line.role == FormulaRole::Function) {
    std::vector<std::string> parameters;
    parameters.reserve(line.syntax.parameters.size());
    for (const Span parameter : line.syntax.parameters) parameters.emplace_back(parameter.in(line.text()));
    check.declare(kFunction, name, span, std::move(parameters));
    if (is_key) return "is a key, so it cannot name a function";
  } else {
    // To an editor, a figure that tuning.json declares is that key.
    check.declare(kFigure, name, is_key ? Span::at(span.begin) : span);
    if (is_key) check.refer(kKey, name, Use::Incidental, span);
  }
  if (check.all(kFigure, name).size() + check.all(kFunction, name).size() > 1)
    return "has two formulas. Keep one of them";
  const auto rules = check.all(kFormula, name);
  return rules.empty()
             ? ""
             : fmt::format("has two formulas: this one, and rule \"{}\". Keep one of them", shortened(*rules.front()));
}

void declare_fence_line(Check& check, const Span span, std::string text) {
  FormulaLine line{.syntax = parse_formula(std::move(text), FormulaGrammar::FenceLine)};
  line.role = line.syntax.role;
  line.name = line.syntax.name.in(line.text());
  check.declare(kFormulaSource, "", Span::at(span.begin), line);
  const std::string name_fault = declare_name_of(check, line, line.syntax.name.shifted(span.begin));
  resolve_formula(check, line);
  if (!name_fault.empty()) note_fault(line, line.syntax.name, name_fault);
  if (line.role == FormulaRole::Figure && contains(line.name, ".") && check.has(kKey, line.name)) expect_storable(line);
  report_formula(check, line, [&](Span part) { return part.shifted(span.begin); });

  const bool is_named = line.role != FormulaRole::Check && is_figure_name(line.name);
  const SharedLine shared{std::make_shared<const FormulaLine>(std::move(line))};
  check.declare(kFenceLine, "", span, shared);
  if (is_named) check.declare(kFenceLine, shared.line->name, span, shared);
}

}  // namespace

const Naming kFigureNaming{"", nullptr, is_figure_name,
                           "Use one word that starts with a letter, or a key such as `pace.run_swings`."};
const Naming kFunctionNaming{"", nullptr, is_function_name,
                             "Use one word that starts with a letter, and that no built-in function has."};
const Naming kCheckNaming{"", nullptr, is_segment, kSegmentAdvice};

void declare_fence_lines(Check& check, const std::vector<ChapterLine>& lines) {
  const std::string_view text = check.text();
  if (const std::size_t opener = text.rfind("<!--"); opener != kNotFound && text.find("-->", opener) == kNotFound)
    check.declare(kOpenComment, check.path());
  std::vector<FormulaFence> fences = formula_fences(text, lines);
  if (fences.empty()) return;
  const std::vector<Span> comments = comments_in_block(check);
  for (FormulaFence& fence : fences) {
    const Span opener = Span::at(text.find_first_of("`~", fence.span.begin), 1);
    if (std::ranges::any_of(comments, [&](Span comment) { return comment.covers(opener); })) continue;
    for (FencedFormula& formula : fence.formulas) declare_fence_line(check, formula.span, std::move(formula.text));
  }
}

}  // namespace opengdd
