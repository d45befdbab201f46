// Any text is either refused at a place in it, or can be computed and explained, alone or as lines of a fence.

#include "core/compute/build.hpp"
#include "core/compute/flat_lines.hpp"
#include "core/language/file_types.hpp"
#include "core/text/encoding.hpp"
#include "tests/fuzz/fuzz.hpp"
#include "tests/support/index_comparison.hpp"
#include "tests/support/packages.hpp"

namespace opengdd::testing {
namespace {

void fuzz_line(const Design& design, const FormulaLine& line) {
  for (const FormulaNode& node : line.syntax.nodes)
    expect(is_sound_span(node.span, line.text()), "a node lies in the line");
  for (const FormulaMention& mention : line.mentions)
    expect(is_sound_span(mention.span, line.text()), "a mention lies in the line");
  for (const FormulaFault& fault : line.faults)
    expect(is_sound_span(fault.span, line.text()), "a fault lies in the line");
  if (line.role == FormulaRole::Function) return;
  const Build& build = default_build(design);
  const Record record{"a", "b"};
  build.within(200'000, [&] {
    const Evaluation result = build.evaluate(line, &record);
    expect(!result.lack || !result.text().empty(), "a lack has a reason");
    expect(build.with({}).evaluate(line, &record).value == result.value, "what a build remembers changes nothing");
    build.arithmetic_of(line, &record);
    build.inputs_of(line);
    if (line.role != FormulaRole::Check) return;
    const Judgement judgement = build.judge(line);
    expect(judgement.holds() || !judgement.reason().empty(), "a reason");
    as_rule(design, line);
  });
}

}  // namespace
}  // namespace opengdd::testing

void fuzz(std::string bytes) {
  using namespace opengdd;
  const std::string text = decode_text(std::move(bytes)).text;
  const testing::Files files{
      {"tuning.json", R"({"values": {"a.b": 2}, "open": {"a.c": null}})"},
      {"collections/a/_collection.json", R"({"record": {"n": {"type": "integer"}, "to": {"type": "link", "to": "a"},
          "xs": {"type": "list", "of": {"n": {"type": "number"}}}}, "_columns": {"c": "n * a.b"}})"},
      {"collections/a/b.json", R"({"n": 3, "to": "c", "xs": [{"n": 1}, {}]})"},
      {"collections/a/c.json", "{}"},
      {"02-mechanics.md", "```formulas\n" + text + "\n```\n"}};
  Package package(classify_file);
  for (const auto& [path, content] : files) testing::put_file(package, path, content);
  package.update(Effort::ErrorsOnly);
  const Design design(package);
  for (const WrittenFormula& formula : fence_lines_of(design)) testing::fuzz_line(design, *formula.line);
  testing::fuzz_line(design, default_build(design).ask(text, "a"));
}
