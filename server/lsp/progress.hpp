#pragma once

#include <future>
#include <thread>

#include "server/lsp/client.hpp"

namespace opengdd {

/// Shows progress in the editor if it is still alive after half a second. The work keeps the event loop busy,
/// so the waiting happens on a thread of its own.
class SlowWork {
 public:
  SlowWork(Client& client, std::string title);
  SlowWork(const SlowWork&) = delete;
  SlowWork& operator=(const SlowWork&) = delete;
  ~SlowWork();

 private:
  std::promise<void> done_;
  std::thread reporter_;
};

}  // namespace opengdd
