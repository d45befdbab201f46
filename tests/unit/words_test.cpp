#include "core/text/words.hpp"

#include "core/model/datum.hpp"
#include "core/model/display_names.hpp"
#include "core/model/starter.hpp"
#include "core/text/strings.hpp"
#include "tests/unit/fixture.hpp"

namespace opengdd::testing {

TEST_CASE("words give one id, whoever asks") {
  CHECK(id_from_words("Café Noir") == "cafe-noir");
  CHECK(id_from_words("Élan") == "elan");
  CHECK(id_from_words(" Cutter’s Große_Stew! ") == "cutters-grosse-stew");
  CHECK(faithful_id_from("Sword+") == "");
  check_contains(starter_text("manifest.json", "Café Noir"), {R"("id": "cafe-noir")"});
}

TEST_CASE("Windows reserves the names of its devices, with any ending") {
  for (const char* name : {"con", "AUX", "nul.json", "prn.tar.gz", "com1", "LPT9.json", "com²", "con .json"})
    CHECK_MESSAGE(is_reserved_on_windows(name), name);
  for (const char* name : {"", "cone", "con-1", "com", "com10", "a.con"})
    CHECK_MESSAGE(!is_reserved_on_windows(name), name);
}

TEST_CASE("a record's display name is the best of its name fields that has text") {
  const auto name_in = [](std::string_view json) { return display_name_of(Datum::parse(json).value().value()).text(); };
  CHECK(name_in(R"({"title": "Sir", "name": "rat", "displayName": "Rat"})") == "Rat");
  CHECK(name_in(R"({"name": " ", "label": "Rat"})") == "Rat");
  CHECK(name_in(R"({"name": 3})") == "");
}

TEST_CASE("ids stand in the order of their numbers") {
  const std::vector<std::string_view> ids{"", "01", "1", "2", "10", "a", "a-2", "a-2-b", "a-10", "a9", "ab"};
  for (std::size_t one = 0; one < ids.size(); ++one) {
    for (std::size_t other = 0; other < ids.size(); ++other)
      CHECK(is_naturally_before(ids[one], ids[other]) == (one < other));
  }
}

}  // namespace opengdd::testing
