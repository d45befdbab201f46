// What helps while one types: hover, completion and signature help.

#include "core/ide/completion/completion.hpp"
#include "core/ide/formulas/typing.hpp"
#include "core/ide/hover/hover.hpp"
#include "core/index/name_list.hpp"
#include "core/text/strings.hpp"
#include "protocol/results.hpp"
#include "server/lsp/handlers.hpp"
#include "server/lsp/requests.hpp"

namespace opengdd {
namespace {

lsp::CompletionItem::Kind item_kind(Completion::Kind kind) {
  using Item = lsp::CompletionItem::Kind;
  switch (kind) {
    case Completion::Kind::Name: return Item::Variable;
    case Completion::Kind::Color: return Item::Color;
    case Completion::Kind::Field: return Item::Property;
    case Completion::Kind::Choice: return Item::EnumMember;
    case Completion::Kind::Function: return Item::Function;
    case Completion::Kind::Keyword: return Item::Keyword;
    case Completion::Kind::Snippet: break;
  }
  return Item::Snippet;
}

lsp::Json completion_list(const Services& services, const File& file, const Completions& completions) {
  const lsp::ClientCapabilities& supports = services.client.supports;
  const lsp::Range replaced = services.documents.range_of(file.buffer, completions.replaced);
  std::vector<lsp::CompletionItem> items;
  for (const Completion& completion : completions.items) {
    lsp::CompletionItem item{
        completion.label,
        lsp::known_kind(item_kind(completion.kind), supports.completion_kinds, lsp::CompletionItem::Kind::Text),
        completion.detail, supports.completion_label_details ? completion.detail : "", completion.help};
    // The mark sorts these above what an editor offers itself, such as `$schema`.
    item.sort_text = fmt::format("!{:03}", items.size());
    item.edit = {replaced, completion.text};
    if (completion.kind == Completion::Kind::Snippet) {
      // The client filters by the text that is replaced, such as `### A`, which the label does not start with.
      item.filter_text = std::string(completions.replaced.in(file.text())) + completion.label;
      if (supports.snippets) item.format = lsp::CompletionItem::Format::Snippet;
      if (!supports.snippets) item.edit.new_text = without_placeholders(completion.text);
    } else if (completion.kind == Completion::Kind::Function && contains(completion.text, "${")) {
      if (supports.snippets) item.format = lsp::CompletionItem::Format::Snippet;
      if (!supports.snippets) item.edit.new_text = completion.label + '(';
    }
    items.push_back(std::move(item));
  }
  return {{"isIncomplete", completions.may_grow}, {"items", items}};
}

/// A client that takes a parameter as text looks for it in the label, where `x` is also a part of `max`.
lsp::Json signature_information(const Signature& signature, bool takes_offsets) {
  lsp::Json parameters = lsp::Json::array();
  for (const Span span : signature.parameters)
    parameters.push_back(
        {{"label", takes_offsets ? lsp::Json{span.begin, span.end} : lsp::Json(span.in(signature.label))}});
  return {{"label", signature.label}, {"documentation", signature.help}, {"parameters", parameters}};
}

void add_signature_help(const Services& services, lsp::Json& capabilities) {
  capabilities["signatureHelpProvider"]["triggerCharacters"] = {"(", ","};
  services.on_position_request("textDocument/signatureHelp", [&](const Target& target, std::size_t offset) {
    const auto typed = typed_formula_at(target.package(), target.file, offset);
    const auto help = typed ? signature_help(target.package(), *typed) : std::nullopt;
    if (!help) return lsp::Json();
    lsp::Json answer{{"activeSignature", help->active}, {"activeParameter", help->parameter}};
    for (const Signature& signature : help->signatures)
      answer["signatures"].push_back(signature_information(signature, services.client.supports.parameter_offsets));
    return answer;
  });
}

api::FormulaHelp formula_help(const Target& target, const api::FormulaParams& params) {
  const Design design = target.folder.shown();
  const std::string text = params.lead + params.tail;
  const TypedFormula typed{read_formula(design, text, params.collection), params.lead.size()};
  api::FormulaHelp help;
  for (const FormulaFault& fault : typed.line.faults)
    help.faults.push_back(fmt::format("It {}.{}", fault.message, did_you_mean(fault.suggestion)));
  const Completions completions = complete_formula(design, typed, typed.offset);
  if (completions.items.empty()) return help;
  help.lead = text.substr(0, completions.replaced.begin);
  help.tail = text.substr(completions.replaced.end);
  for (const Completion& item : completions.items)
    help.completions.push_back({contains(item.text, "${") ? item.label + '(' : item.text, item.detail, item.help});
  return help;
}

}  // namespace

void add_hover(const Services& services, lsp::Json& capabilities) {
  capabilities["hoverProvider"] = true;
  services.on_position_request("textDocument/hover", [&](const Target& target, std::size_t offset) {
    const bool is_markdown = services.client.supports.markdown_hover;
    const Markup markdown =
        is_among("opengddPictures", services.client.supports.experimental) ? Markup::Illustrated : Markup::Markdown;
    const auto hover = hover_at(target.folder.shown(), target.file, offset, is_markdown ? markdown : Markup::Plain);
    if (!hover) return lsp::Json();
    return wire::write(lsp::Hover{is_markdown ? "markdown" : "plaintext", hover->text,
                                  services.documents.range_of(target.file.buffer, hover->span)});
  });
}

void add_completion(const Services& services, lsp::Json& capabilities) {
  capabilities["completionProvider"]["triggerCharacters"] = {"`", ".", "[", "\"", ":", "'"};
  add_signature_help(services, capabilities);
  services.on(api::kFormulaHelp, formula_help);
  services.on_position_request("textDocument/completion", [&](const Target& target, std::size_t offset) {
    const ClosingQuote quote =
        services.client.supports.completes_past_cursor ? ClosingQuote::Rewritten : ClosingQuote::Kept;
    return completion_list(services, target.file, completions_at(target.folder.shown(), target.file, offset, quote));
  });
}

}  // namespace opengdd
