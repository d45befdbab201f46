#include "core/model/name.hpp"
#include "core/model/occurrences.hpp"
#include "core/model/rename/new_names.hpp"
#include "core/model/rename/rename.hpp"
#include "tests/support/choices.hpp"
#include "tests/support/generated_package.hpp"
#include "tests/support/packages.hpp"
#include "tests/support/random_editor.hpp"
#include "tests/unit/fixture.hpp"

namespace opengdd::testing {
namespace {

/// Visits generated packages and samples, as they are and after each of some random edits.
void for_each_untidy_package(const std::function<void(const Files&, Choices&)>& visit) {
  const std::map<std::string, Files> samples = sample_packages();
  const unsigned first_seed = number_from_environment("SEED", 1);
  for (unsigned seed = first_seed; seed < first_seed + number_from_environment("PACKAGES", 24); ++seed) {
    CAPTURE(seed);
    Choices choices = Choices::seeded(seed, 8000);
    const Files original = seed % 4 == 0 ? choices.among(samples).second : generated_package(choices);
    RandomEditor editor(original, choices);
    visit(original, choices);
    for (int step = 0; step < 4; ++step) {
      editor.step();
      visit(files_of(editor.package()), choices);
    }
  }
}

/// The runs of letters and digits in all the files, with how often each occurs.
std::map<std::string, int> words_of_package(const Files& files) {
  std::map<std::string, int> words;
  for (const auto& [path, text] : files) {
    for (std::size_t begin = 0; begin < text.size(); ++begin) {
      const std::size_t end = skip_while(text, begin, is_digit(text[begin]) ? is_digit : is_alpha);
      if (end == begin) continue;
      ++words[ascii_lower(Span(begin, end).in(text))];
      begin = end - 1;
    }
  }
  return words;
}

/// Those of `before` that `after` has fewer of.
Lines words_lost(const Files& before, const Files& after) {
  Lines lost;
  std::map<std::string, int> left = words_of_package(after);
  for (const auto& [word, count] : words_of_package(before)) {
    if (left[word] < count) lost.push_back(word);
  }
  return lost;
}

/// Returns whether it was made.
bool check_rename_is_harmless(const Files& files, const Name& name) {
  Fixture fixture(files);
  const std::size_t findings = fixture.findings().size();
  const std::string address = address_of(name);
  CAPTURE(address);
  const auto change = check_renameable(fixture.package(), name).and_then([&] {
    return rename(fixture.package(), name, own_part(fixture.package(), name) + "-zz");
  });
  if (!change) {
    CHECK(fixture.files() == files);
    return false;
  }
  fixture.apply(*change);
  CHECK_LE(fixture.findings().size(), findings);
  // The new name holds the old one, so only the number of a twin heading's anchor may go.
  for (const std::string& word : words_lost(files, fixture.files()))
    CHECK_MESSAGE((word.size() == 1 && is_digit(word[0]) && std::holds_alternative<names::Section>(name)), word);
  return true;
}

void check_fix_loses_nothing(const Files& files, const Action& action) {
  Fixture fixture(files);
  fixture.apply(action.change);
  CAPTURE(action.title);
  // A respelling replaces the marked word. A number may lose its separators, but no digit.
  const std::string marked = ascii_lower(action.finding->place.text());
  for (const std::string& word : words_lost(files, fixture.files())) CHECK_MESSAGE(contains(marked, word), word);
  const auto count_digits = [](const Files& texts) {
    std::ptrdiff_t count = 0;
    for (const auto& file : texts)
      count += std::ranges::count_if(file.second, [](char c) { return is_digit(c) && c != '0'; });
    return count;
  };
  CHECK_GE(count_digits(fixture.files()), count_digits(files));
}

}  // namespace

TEST_CASE("in generated and mutated packages, a rename adds no finding and loses no number or word") {
  std::size_t made = 0;
  for_each_untidy_package([&](const Files& files, Choices& choices) {
    Fixture fixture(files);
    std::vector<Occurrence> all;
    for (const auto& [path, file] : fixture.package().files())
      std::ranges::move(occurrences_in(*file, {0, file->text().size()}), std::back_inserter(all));
    for (int turn = 0; turn < 4; ++turn) made += check_rename_is_harmless(files, choices.among(all).name) ? 1U : 0U;
  });
  CHECK_GT(made, 100);
}

TEST_CASE("in generated and mutated packages, a preferred fix loses no number or word") {
  std::size_t tried = 0;
  for_each_untidy_package([&](const Files& files, Choices& /*choices*/) {
    Fixture fixture(files);
    for (const auto& [path, file] : fixture.package().files()) {
      for (const Action& action : actions_at(fixture.package(), *file, {0, file->text().size()})) {
        if (!action.is_preferred) continue;
        check_fix_loses_nothing(files, action);
        ++tried;
      }
    }
  });
  CHECK_GT(tried, 100);
}

}  // namespace opengdd::testing
