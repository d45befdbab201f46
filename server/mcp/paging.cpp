#include "server/mcp/paging.hpp"

#include <fmt/format.h>

#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace opengdd::mcp {
namespace {

constexpr std::size_t kShortBytes = 1500;
/// An object with more members is a map, and is cut like a list.
constexpr std::size_t kMostMembers = 24;

std::size_t bytes_of(const Json& json) { return compact_text(json).size(); }

/// Cuts what is inside a single item, until it has about `room` bytes.
void shrink(Json& json, std::size_t room) {
  if (bytes_of(json) <= room) return;
  if (json.is_string()) json = shortened(json.get_ref<const std::string&>(), room / 2);
  if (!json.is_structured()) return;
  constexpr std::size_t kLeastRoom = 100;
  const std::size_t kept = std::min(json.size(), std::max(room / kLeastRoom, json.is_object() ? kMostMembers : 1));
  json.erase(std::next(json.begin(), static_cast<std::ptrdiff_t>(kept)), json.end());
  for (Json& part : json) shrink(part, room / kept);
}

/// A list, a map or a text, with the items that it is cut between.
struct LongPart {
  std::string path;
  Json* whole = nullptr;
  std::vector<Json> items;
};

/// After each line, and inside a long one.
std::vector<Json> pieces_of(std::string_view text) {
  std::vector<Json> pieces;
  while (!text.empty()) {
    const std::size_t end =
        skip_while(text, std::min({text.find('\n'), text.size() - 1, kShortBytes}) + 1, is_continuation);
    pieces.emplace_back(text.substr(0, end));
    text.remove_prefix(end);
  }
  return pieces;
}

void take_long_parts(Json& json, const std::string& path, std::vector<LongPart>& parts) {
  if (!path.empty() && bytes_of(json) <= kShortBytes) return;
  if (json.is_object() && (path.empty() || json.size() <= kMostMembers)) {
    for (const auto& member : json.items()) take_long_parts(member.value(), path + '/' + member.key(), parts);
    return;
  }
  LongPart& part = parts.emplace_back(LongPart{path, &json});
  if (json.is_string()) {
    part.items = pieces_of(json.get_ref<const std::string&>());
  } else {
    for (const auto& item : json.items())
      part.items.push_back(json.is_object() ? Json::object({{item.key(), std::move(item.value())}})
                                            : std::move(item.value()));
  }
  json.clear();
}

void put_back(Json& whole, Json item) {
  if (whole.is_string()) {
    whole.get_ref<std::string&>() += item.get_ref<const std::string&>();
  } else if (whole.is_object()) {
    whole.update(item);
  } else {
    whole.push_back(std::move(item));
  }
}

}  // namespace

std::string compact_text(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

std::optional<Cut> keep_page(Json& answer, std::size_t offset) {
  if (offset == 0 && bytes_of(answer) <= kMostAnswerBytes) return std::nullopt;
  std::vector<LongPart> parts;
  take_long_parts(answer, "", parts);
  const std::size_t page = kMostAnswerBytes - std::min(bytes_of(answer), kMostAnswerBytes / 2) - kShortBytes;
  std::size_t used = 0;
  std::size_t position = 0;
  bool is_shrunk = false;
  Cut cut;
  for (LongPart& part : parts) {
    const std::size_t first = std::min(std::max(offset, position) - position, part.items.size());
    CutPart& kept = cut.parts.emplace_back(CutPart{part.path, first, first, part.items.size()});
    for (; kept.to < kept.total && !cut.next_offset; ++kept.to) {
      Json& item = part.items[kept.to];
      const std::size_t bytes = bytes_of(item) + 1;
      if (used > 0 && used + bytes > page) {
        cut.next_offset = position + kept.to;
        break;
      }
      is_shrunk = is_shrunk || bytes > page;
      shrink(item, page);
      used += bytes;
      put_back(*part.whole, std::move(item));
    }
    position += kept.total;
  }
  cut.how = cut.next_offset
                ? fmt::format("Call again with the same arguments and `offset`: {}, or ask for less.", *cut.next_offset)
                : "This is the last page.";
  if (is_shrunk)
    cut.how += " One item is too long for a page, and is shortened. Show it by its name, or read its file.";
  return cut;
}

}  // namespace opengdd::mcp
