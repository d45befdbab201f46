#include <algorithm>

#include "core/ide/formulas/typing.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

struct OpenCall {
  /// Empty for brackets that call nothing.
  Span name;
  std::size_t commas = 0;
};

/// By the tokens, since the tree of a half-typed line may end a call too early.
std::optional<OpenCall> call_around(const FormulaSyntax& syntax, std::size_t offset) {
  std::vector<OpenCall> open;
  Span last_name;
  for (const FormulaToken& token : syntax.tokens) {
    if (token.span.end > offset) break;
    const std::string_view word = token.span.in(syntax.text);
    if (word == "(") open.push_back({last_name});
    if (word == ")" && !open.empty()) open.pop_back();
    if (word == "," && !open.empty()) ++open.back().commas;
    last_name = token.kind == FormulaToken::Kind::Name && token.span != syntax.name ? token.span : Span();
  }
  std::erase_if(open, [](const OpenCall& call) { return call.name.empty(); });
  return open.empty() ? std::nullopt : std::optional(open.back());
}

Signature signature_from(std::string label, std::string help) {
  Signature signature{std::move(label), {}, std::move(help)};
  for (std::string_view parameter : split(before(after(signature.label, '('), ')'), ',')) {
    parameter.remove_prefix(skip_while(parameter, 0, is_blank));
    if (is_word(peek(parameter, 0))) signature.parameters.push_back(Span::within(signature.label, parameter));
  }
  return signature;
}

const BuiltinFunction* form_called_at(const FormulaLine& line, Span name) {
  const auto call = node_around(line.syntax, name);
  return call && *call < line.meanings.size() ? line.meanings[*call].builtin : nullptr;
}

}  // namespace

std::string signature_of(const BuiltinFunction& function) {
  return fmt::format("{}({})", function.name, function.parameters);
}

std::optional<SignatureHelp> signature_help(const Design& design, const TypedFormula& typed) {
  const auto call = call_around(typed.line.syntax, typed.offset);
  if (!call) return std::nullopt;
  const std::string_view name = call->name.in(typed.line.text());
  const BuiltinFunction* called = form_called_at(typed.line, call->name);
  SignatureHelp help{.parameter = call->commas};
  if (const FormulaLine* own = called == nullptr ? find_formula(design, name) : nullptr;
      own != nullptr && own->role == FormulaRole::Function) {
    help.signatures.push_back(signature_from(signature_of(*own), comment_of(design, *own)));
    return help;
  }
  for (const BuiltinFunction& form : builtin_functions()) {
    if (form.name != name) continue;
    if (&form == called) help.active = help.signatures.size();
    std::string words(form.description);
    if (form.takes_list()) words += " A LIST is written: [name in] list [where test] [by number].";
    help.signatures.push_back(signature_from(signature_of(form), std::move(words)));
    if (&form == called && form.takes.ends_with('+'))
      help.parameter = std::min(help.parameter, help.signatures.back().parameters.size() - 1);
  }
  return help.signatures.empty() ? std::nullopt : std::optional(std::move(help));
}

}  // namespace opengdd
