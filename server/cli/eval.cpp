#include "server/operations/eval.hpp"

#include "protocol/wire/json.hpp"
#include "server/cli/command.hpp"

namespace opengdd {
namespace {

/// Fails when the formula has no result.
class EvalCommand final : public Command {
 public:
  std::vector<Parameter> parameters() override {
    return {{.name = "TEXT",
             .target = &request_.text,
             .help = "An expression, or a `table` or `plot` line",
             .is_required = true},
            folder_parameter(),
            answer_parameter(),
            {"--set", &supposed_, "Suppose that a key or a field had this number", "NAME=NUMBER"},
            {"--sensitivity", &request_.wants_sensitivity, "Also list the keys that move it most"},
            {.name = "--seek",
             .target = &request_.seek,
             .help = "Find the number for a key that makes a comparison true",
             .value_name = "KEY",
             .excludes = {"--sensitivity"}},
            json_parameter()};
  }

  int run(CommandContext& context) override {
    request_.answers = typed_answers();
    for (const auto& [name, number] : split_assignments(supposed_, "--set NAME=NUMBER")) {
      if (!is_number(number) || !std::isfinite(parse_number(number)))
        throw UsageError(fmt::format("`{}` must be a number, as in 0.5, not `{}`.", name, number));
      request_.supposed[name] = parse_number(number);
    }
    const auto outcome = evaluate_request(context.require_package(folder_path()).package(), request_);
    const api::Evaluated report =
        outcome ? outcome->report : api::Evaluated{.fault = api::EvalFault{outcome.error().reason}};
    if (wants_json()) {
      context.print(indented_json(wire::write(report)));
    } else if (outcome) {
      context.print(outcome->text);
      for (const std::string& note : report.notes) context.print_error(note);
    }
    if (!report.fault) return kExitSuccess;
    Explanation explanation{report.fault->message};
    if (!report.fault->marked.empty())
      explanation.lines = {std::string(before(report.fault->marked, '\n')),
                           std::string(after(report.fault->marked, '\n'))};
    context.print_error(explanation);
    return kExitFailure;
  }

 private:
  std::vector<std::string> supposed_;
  EvalRequest request_;
};

}  // namespace

std::unique_ptr<Command> eval_command() { return std::make_unique<EvalCommand>(); }

}  // namespace opengdd
