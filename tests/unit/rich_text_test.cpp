#include "core/syntax/rich_text.hpp"

#include <doctest/doctest.h>

namespace opengdd::testing {

TEST_CASE("text shows as itself, and prose keeps only its code and emphasis") {
  const auto written = [](RichText& (RichText::*add)(std::string_view), std::string_view text) {
    RichText out(Markup::Markdown);
    return (out.item(1).*add)(text).str();
  };
  CHECK_EQ(written(&RichText::text, " # *a* [b](c)\n<d>"), R"(  - \# \*a\* \[b\]\(c) \<d\>)");
  CHECK_EQ(written(&RichText::prose, "# *a* [b](c)\n<d> `<e>` `"), R"(  - \# *a* [b]\(c) \<d> `<e>` \`)");
  CHECK_EQ(written(&RichText::code, "a `b`"), R"(  - a \`b\`)");
  CHECK_EQ(RichText(Markup::Markdown).text("a ").code("``b`").str(), "a ``` ``b` ```");
}

TEST_CASE("blocks are set apart, and items stay together") {
  RichText out(Markup::Markdown);
  out.heading(2).text("a").item().text("b").item(1).text("c").quote("d\n\n  ---").paragraph().text("e");
  CHECK_EQ(out.str(), "## a\n\n- b\n  - c\n\n> d\n>\n>   \\---\n\ne");
}

}  // namespace opengdd::testing
