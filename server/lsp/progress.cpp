#include "server/lsp/progress.hpp"

#include <nlohmann/json.hpp>

namespace opengdd {

SlowWork::SlowWork(Client& client, std::string title) {
  if (!client.supports.progress) return;
  reporter_ = std::thread([&client, title = std::move(title), done = done_.get_future()] {
    if (done.wait_for(std::chrono::milliseconds(500)) == std::future_status::ready) return;
    static std::atomic<int> count = 0;
    const std::string token = "opengdd-" + std::to_string(++count);
    client.request("window/workDoneProgress/create", {{"token", token}});
    client.notify("$/progress", {{"token", token}, {"value", {{"kind", "begin"}, {"title", title}}}});
    done.wait();
    client.notify("$/progress", {{"token", token}, {"value", {{"kind", "end"}}}});
  });
}

SlowWork::~SlowWork() {
  done_.set_value();
  if (reporter_.joinable()) reporter_.join();
}

}  // namespace opengdd
