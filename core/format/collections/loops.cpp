#include "core/format/collections/loops.hpp"

#include <unordered_map>

#include "core/index/paths.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

struct Link {
  std::string from;
  std::string to;

  bool operator==(const Link&) const = default;
};

/// By field: every link of a field that forbids loops.
constexpr Kind<Link> kOrderedLink{};

/// The indices of the links of one cycle, or none. Iterative, since a chain can be as long as its collection.
std::vector<std::size_t> find_cycle(const Declarations<Link>& links) {
  struct Record {
    std::vector<std::size_t> untried;
    bool is_on_path = false;
  };
  std::unordered_map<std::string_view, Record> records;
  for (std::size_t i = links.size(); i-- > 0;) records[links[i]->from].untried.push_back(i);

  std::vector<std::size_t> path;
  for (const auto& start : links) {
    while (true) {
      const std::string_view name = path.empty() ? start->from : links[path.back()]->to;
      Record& record = records[name];
      record.is_on_path = !record.untried.empty();
      if (!record.is_on_path) {
        if (path.empty()) break;
        path.pop_back();
        continue;
      }
      path.push_back(record.untried.back());
      record.untried.pop_back();
      const std::string_view next = links[path.back()]->to;
      if (records[next].is_on_path) {
        return {std::ranges::find_if(path, [&](std::size_t link) { return links[link]->from == next; }), path.end()};
      }
    }
  }
  return {};
}

}  // namespace

void declare_ordered_link(Check& check, const FieldSpec& spec, const JsonValue& link) {
  check.declare(kOrderedLink, spec.full_name, link.mark(), {std::string(stem_of(check.path())), link.string});
}

void check_loop(Check& check, const FieldSpec& spec) {
  const auto links = check.all(kOrderedLink, spec.full_name);
  const std::vector<std::size_t> cycle = find_cycle(links);
  if (cycle.empty()) return;
  std::vector<std::string> ids;
  ids.reserve(cycle.size());
  for (const std::size_t link : cycle) ids.push_back(links[link]->from);
  constexpr std::size_t kLongestShown = 400;
  const Place place = check.place_of(links[cycle.front()]);
  Finding& finding = check.on(place).report(Code::CollectionLinkLoop, place.span,
                                            "`{}` runs in a circle, which its `\"loops\": false` forbids: {} → {}.",
                                            spec.name, shortened(join(ids, " → "), kLongestShown), ids.front());
  finding.filed_place = check.place_of(links.front());
  finding.with_data("cycle", std::vector<std::string>(ids.begin(), ids.end()));
}

}  // namespace opengdd
