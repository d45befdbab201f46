#include <cstdlib>
#include <fstream>

#include "core/text/strings.hpp"
#include "protocol/message.hpp"
#include "server/lsp/table_requests.hpp"
#include "tests/unit/fixture.hpp"

namespace opengdd::testing {
namespace {

/// Writes the TypeScript of messages, and of each type that they reach.
class TypeScript {
 public:
  template <typename Params, typename Answer>
  void add(wire::Request<Params, Answer> request) {
    const std::string params = type_of<Params>();
    add_message(request.method, "Request", fmt::format("{}, {}, void", params, type_of<Answer>()));
  }
  template <typename Params>
  void add(wire::Notification<Params> notification) {
    add_message(notification.method, "Notification", type_of<Params>());
  }

  std::string text() const {
    return "// Generated from server/lsp/requests.hpp and table_requests.hpp by `UPDATE_DOCS=1 build/unit-tests`. Do "
           "not edit.\n\n"
           "import { NotificationType, type Position, RequestType, type WorkspaceEdit } from "
           "\"vscode-languageclient\";\n" +
           types_ + '\n' + messages_;
  }

 private:
  void add_message(std::string_view method, std::string_view kind, const std::string& types) {
    messages_ +=
        fmt::format("export const {0}{1} = new {1}Type<{2}>(\"{3}\");\n", after(method, '/'), kind, types, method);
  }

  template <typename Type>
  std::string type_of(std::string_view words = {}) {
    if constexpr (wire::Described<Type>) {
      std::string name(wire::kDescription<Type>.name);
      if (!declared_.insert(name).second) return name;
      const std::string members = members_of<Type>("  ");
      types_ += fmt::format("\nexport interface {} {{\n{}}}\n", name, members);
      return name;
    } else if constexpr (requires { Type::kWire; }) {
      return std::string(Type::kWire.name);
    } else if constexpr (wire::kIs<Type, std::optional>) {
      return type_of<typename Type::value_type>(words) + " | null";
    } else if constexpr (wire::Map<Type>) {
      return fmt::format("Record<string, {}>", type_of<typename Type::mapped_type>());
    } else if constexpr (wire::List<Type>) {
      const std::string item = type_of<typename Type::value_type>();
      const bool is_union = contains(item, "|") && !item.ends_with(")[]") && !item.starts_with('[');
      const std::string items = is_union ? fmt::format("({})[]", item) : item + "[]";
      return wire::kIs<Type, wire::NonEmpty> ? fmt::format("[{}, ...{}]", item, items) : items;
    } else if constexpr (wire::kIs<Type, std::pair>) {
      return fmt::format("[{}, {}]", type_of<typename Type::first_type>(), type_of<typename Type::second_type>());
    } else if constexpr (wire::kIs<Type, std::variant>) {
      return union_of(wire::Of<Type>());
    } else if constexpr (wire::Text<Type> || std::is_enum_v<Type>) {
      return words.empty() ? "string" : fmt::format("\"{}\"", join(split(words, '|'), "\" | \""));
    } else if constexpr (std::is_same_v<Type, lsp::Json>) {
      return "object";
    } else {
      static_assert(std::is_arithmetic_v<Type>);
      return std::is_same_v<Type, bool> ? "boolean" : "number";
    }
  }

  template <typename... Kinds>
  std::string union_of(wire::Of<std::variant<Kinds...>> /*type*/) {
    if constexpr ((wire::Described<Kinds> && ...)) {
      return join(
          std::vector{fmt::format("{{\n    kind: \"{}\";\n{}  }}", Kinds::kWire.name, members_of<Kinds>("    "))...},
          " | ");
    } else {
      return join(std::vector{type_of<Kinds>()...}, " | ");
    }
  }

  template <typename Type>
  std::string members_of(std::string_view indent) {
    std::string text;
    wire::kDescription<Type>.for_each([&]<typename Access>(const wire::Member& field, const Access& /*access*/) {
      std::string type = type_of<std::remove_cvref_t<std::invoke_result_t<Access, const Type&>>>(field.given.words);
      const bool is_optional = field.presence != wire::Presence::Required;
      if (is_optional && type.ends_with(" | null")) type.resize(type.rfind(" | null"));
      if (contains(field.name(), "/")) type = fmt::format("{{ {}: {} }}", after(field.name(), '/'), type);
      if (!field.help.empty()) text += fmt::format("{}/** {} */\n", indent, field.help);
      text += fmt::format("{}{}{}: {};\n", indent, field.name().substr(0, field.name().find('/')),
                          is_optional ? "?" : "", type);
    });
    return text;
  }

  std::set<std::string> declared_;
  std::string types_;
  std::string messages_;
};

struct WireLeaf {
  int count = 0;
  WIRE(WireLeaf, count).named("leaf");
};

struct WireTree {
  std::string color;
  std::optional<double> height;
  std::vector<WireLeaf> leaves;
  int age = 7;
  WIRE(WireTree, color | named("bark/color") | one_of("red|grey"), height, leaves | kOptional, age | kLenient)
      .named("tree");
};

/// The JSON after it has been read and written, or else why it cannot be read.
std::string through_wire(std::string_view json) {
  try {
    return wire::write(wire::read<std::variant<WireTree, WireLeaf>>(lsp::Json::parse(json))).dump();
  } catch (const wire::BadInput& fault) {
    return fault.what();
  }
}

}  // namespace

TEST_CASE("a described type is read and written by its fields") {
  CHECK_EQ(through_wire(R"({"kind": "tree", "bark": {"color": "red"}, "leaves": null, "age": "old", "other": 1})"),
           R"({"age":7,"bark":{"color":"red"},"height":null})");
  CHECK_EQ(
      through_wire(R"({"kind": "tree", "bark": {"color": "grey"}, "height": 2, "leaves": [{"count": 3}], "age": 0})"),
      R"({"age":0,"bark":{"color":"grey"},"height":2.0,"leaves":[{"count":3}]})");
}

TEST_CASE("bad input is told by its member") {
  CHECK_EQ(through_wire(R"({"kind": "bush"})"), R"(`kind` must be one of tree|leaf, not "bush".)");
  CHECK_EQ(through_wire(R"({"kind": "tree", "bark": 1})"), "`bark/color` must be given.");
  CHECK_EQ(through_wire(R"({"kind": "tree", "bark": {"color": "blue"}})"), "`bark/color` must be one of red|grey.");
  CHECK_EQ(through_wire(R"({"kind": "tree", "bark": {"color": "red"}, "leaves": [{"count": 1}, {"count": 0.5}]})"),
           "`leaves[1]/count` must be a whole number.");
}

TEST_CASE("the extension's protocol.ts is in step with the described messages") {
  TypeScript script;
  std::apply([&](auto... messages) { (script.add(messages), ...); },
             std::tuple_cat(api::kMessages, api::kTableMessages));
  const bool is_current = read_project_folder("editors/vscode/src").at("protocol.ts") == script.text();
  if (std::getenv("UPDATE_DOCS") != nullptr)
    std::ofstream(PROJECT_FOLDER "/editors/vscode/src/protocol.ts", std::ios::binary) << script.text();
  CHECK_MESSAGE(is_current, "run unit-tests once with UPDATE_DOCS=1 to rewrite the file");
}

}  // namespace opengdd::testing
