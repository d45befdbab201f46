#include "protocol/wire/json.hpp"
#include "server/cli/command.hpp"
#include "server/cli/review_forms.hpp"

namespace opengdd {
namespace {

class DiffCommand final : public Command {
 public:
  std::string name() const override { return "diff"; }
  std::string summary() const override {
    return "Compare two packages as designs. Exits 0 when they are the same and 1 when they differ";
  }
  std::vector<Parameter> parameters() override {
    return {
        {"OLD", &first_folder_, "The earlier package's folder. With --since, the package's own (default: this one)"},
        {"NEW", &second_folder_, "The later package's folder"},
        {"--all", &wants_all_, "Also compare wording, tests, schemas and the rest, and find renames"},
        {"--since", &revision_,
         "Compare a package with where its git history left REV, or with `REV..` itself. Implies --all", "REV"},
        {"--json", &wants_json_, "Print JSON"},
        {.name = "--format",
         .target = &format_,
         .help = "How to print. markdown is for a pull request, and implies --all",
         .choices = {"text", "json", "markdown"},
         .excludes = {"--json"}}};
  }

  int run(CommandContext& context) override {
    if (revision_.has_value() == second_folder_.has_value())
      throw UsageError("diff takes two folders, OLD and NEW, or else --since REV and at most one.");
    const std::string first = first_folder_.value_or(".");
    const ComparedPackages packages =
        or_usage_error(revision_ ? context.load_since(*revision_, first) : context.load_both(first, *second_folder_));
    const DesignReview review = or_usage_error(review_of(packages, wants_all_ || format_ == "markdown"));
    const auto print_for_people = format_ == "markdown" ? review_markdown : review_text;
    context.print(wants_json_ || format_ == "json" ? indented_json(wire::write(review_report(review)))
                                                   : print_for_people(review));
    return review.differences.empty() ? kExitSuccess : kExitFailure;
  }

 private:
  std::optional<std::string> first_folder_;
  std::optional<std::string> second_folder_;
  std::optional<std::string> revision_;
  std::string format_ = "text";
  bool wants_all_ = false;
  bool wants_json_ = false;
};

}  // namespace

std::unique_ptr<Command> diff_command() { return std::make_unique<DiffCommand>(); }

}  // namespace opengdd
