#include "core/export/code/data_types.hpp"
#include "core/export/code/dialect.hpp"
#include "core/export/code/identifiers.hpp"
#include "core/export/code/languages.hpp"

namespace opengdd {
namespace {

/// It can neither end the comment nor start a tag or a directive.
std::string typescript_comment(std::string_view description) {
  std::string text;
  for (const char c : one_line(description)) {
    if (c == '@' || (c == '/' && text.ends_with('*'))) text += '\\';
    text += c;
  }
  return trim(text).empty() ? "" : fmt::format("  /** {} */\n", text);
}

std::string typescript_type(const DataType& type) {
  const std::string nullable = type.may_be_null ? " | null" : "";
  switch (type.kind) {
    case DataType::Kind::Boolean: return "boolean" + nullable;
    case DataType::Kind::Integer:
    case DataType::Kind::Number: return "number" + nullable;
    case DataType::Kind::Text: return "string" + nullable;
    case DataType::Kind::Choice:
    case DataType::Kind::Group: return type.name + nullable;
    case DataType::Kind::List: return fmt::format("ReadonlyArray<{}>{}", typescript_type(type.parts.front()), nullable);
    case DataType::Kind::Unseen:
    case DataType::Kind::Mixed: break;
  }
  return "unknown";
}

class TypeScriptWriter {
 public:
  GeneratedCode write(const View& view, const GameData& data) && {
    for (const char* name : {"Tuning", "Collections", "Palettes", "ReadonlyArray"})
      types_.claim(name, "a type of the export");
    code_.text = fmt::format("// {}\n\nexport interface Tuning {{\n", kGeneratedNotice);
    for (const auto& [address, number] : data.values) add_member(address, "number");
    code_.text += fmt::format("}}\n\nexport const TUNING: Tuning = Object.freeze({});\n",
                              Datum::group_of(data.values).as_json(script_style(1)));
    if (data.content) {
      add_collections(types_of(view, data.content->collections));
      add_palettes(data.content->palettes);
    }
    code_.text += "\nexport default TUNING;\n";
    return std::move(code_);
  }

 private:
  void add_member(std::string_view name, std::string_view type, bool is_optional = false) {
    code_.text += fmt::format("  readonly {}{}: {};\n", quote_in_code(name), is_optional ? "?" : "", type);
  }

  void add_choice(const ChoiceType& choice) {
    code_.text += fmt::format("\nexport type {} =", types_.claim(choice.name, choice.origin));
    for (const std::string& id : choice.ids) code_.text += "\n  | " + quote_in_code(id);
    code_.text += choice.ids.empty() ? " never;\n" : ";\n";
  }

  void add_interface(const DataType& group) {
    code_.text +=
        fmt::format("\nexport interface {} {{\n", types_.claim(group.name, "the type of " + in_backticks(group.path)));
    for (const DataType& field : group.parts) {
      // An object that lacks such a field inherits a function under its name.
      const bool is_inherited = field.may_be_absent && is_one_of(field.field, {"constructor", "toString", "valueOf"});
      code_.text += typescript_comment(field.description);
      add_member(field.field, typescript_type(field) + (is_inherited ? " | Function" : ""), field.may_be_absent);
    }
    code_.text += "}\n";
  }

  void add_collections(const DesignTypes& types) {
    for (const ChoiceType& choice : types.choices) add_choice(choice);
    for (const CollectionType& collection : types.collections) {
      for (const DataType* group : groups_in(collection.record)) add_interface(*group);
    }
    Datum collections = Datum::group();
    code_.text += "\nexport interface Collections {\n";
    for (const CollectionType& collection : types.collections) {
      add_member(collection.id,
                 fmt::format("{{ readonly [id in {}]: {} }}", collection.id_type, collection.record.name));
      collections.add(collection.id, collection.records);
    }
    code_.text += fmt::format("}}\n\nexport const COLLECTIONS: Collections = {};\n",
                              collections.as_json(script_style(kContentLevels)));
  }

  void add_palettes(const Datum& palettes) {
    code_.text += "\nexport interface Palettes {\n";
    for (const Value& palette : palettes.value().members()) {
      std::string named;
      for (const Value& color : palette["named"].members())
        named += fmt::format(" readonly {}: string;", quote_in_code(color.name()));
      add_member(palette.name(),
                 fmt::format("{{ readonly colors: ReadonlyArray<string>; readonly named: {{{} }} }}", named));
    }
    code_.text +=
        fmt::format("}}\n\nexport const PALETTES: Palettes = {};\n", palettes.as_json(script_style(kContentLevels)));
  }

  GeneratedCode code_;
  IdentifierScope types_{"TypeScript", code_.errors};
};

}  // namespace

GeneratedCode write_typescript(const View& view, const GameData& data) { return TypeScriptWriter().write(view, data); }

}  // namespace opengdd
