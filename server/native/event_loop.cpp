#include "server/native/event_loop.hpp"

#include <algorithm>
#include <asio/io_context.hpp>
#include <asio/posix/stream_descriptor.hpp>
#include <asio/post.hpp>
#include <asio/signal_set.hpp>
#include <asio/steady_timer.hpp>
#include <atomic>
#include <csignal>
#include <mutex>
#include <thread>

#include "server/lsp/session.hpp"
#include "server/native/log.hpp"
#include "server/native/process.hpp"

namespace opengdd {
namespace {

using namespace std::chrono_literals;
using SteadyClock = std::chrono::steady_clock;

/// Lives until the process ends, which spares the editor the wait for a large index to be taken apart.
class EventLoop {
 public:
  EventLoop(Disk& disk, std::optional<std::int64_t> editor_process) : disk_(disk) { follow_editor(editor_process); }

  [[noreturn]] void run() {
    // Windows cannot wait on a pipe together with anything else, so input has its own thread everywhere.
    std::thread([this] { read_frames(); }).detach();
    std::thread([this] { supervise(); }).detach();
    signals_.async_wait([](const asio::error_code& /*error*/, int /*signal*/) { end("a signal", 1); });
    await_disk();
    await_poll(1s);
    io_.run();
    end("the end of the event loop", 1);
  }

 private:
  [[noreturn]] static void end(const std::string& cause, int code) {
    write_log(LogLevel::Info, "Ending after " + cause);
    std::_Exit(code);
  }

  /// An editor in a container or on another system has an id that means nothing here, so one that is
  /// not alive at the start is not followed.
  void follow_editor(std::optional<std::int64_t> process) {
    if (process && *process > 0 && editor_process_ == 0 && is_process_alive(*process)) editor_process_ = *process;
  }

  /// Blocks while the editor does not read. Input goes on being read meanwhile, so the two cannot deadlock.
  void write(const std::string& framed) {
    ++write_edges_;
    if (!write_output(framed)) end("the output closed", 1);
    ++write_edges_;
  }

  void read_frames() {
    lsp::FrameReader reader;
    std::vector<char> buffer(std::size_t{1} << 16U);
    while (const std::size_t count = read_input(buffer)) {
      reader.feed({buffer.data(), count});
      std::unique_lock lock(inbox_mutex_);
      const bool was_empty = inbox_.empty();
      while (auto frame = reader.next()) inbox_.push_back(std::move(*frame));
      const bool needs_waking = was_empty && !inbox_.empty();
      lock.unlock();
      if (needs_waking) asio::post(io_, [this] { drive([this] { handle_input(); }); });
    }
    has_input_closed_ = true;
    asio::post(io_, [this] {
      // Whatever was waiting for an answer of the editor's gets its turn.
      drive([this] { session_.poll(); });
      end("the input closed", session_.abrupt_exit_code());
    });
  }

  /// An editor may move a file and ask about it at once, sooner than the disk's changes would otherwise be read.
  void handle_input() {
    if (disk_.watcher().descriptor() >= 0 && disk_.watcher().await_event(0ms))
      session_.disk_changed(disk_.watcher().take_changes());
    session_.handle_input();
  }

  std::vector<lsp::Frame> take_frames() {
    const std::scoped_lock lock(inbox_mutex_);
    return std::exchange(inbox_, {});
  }

  /// Gives the session a turn. Its postponed work then takes turns with whatever else arrives.
  void drive(const std::function<void()>& turn) {
    const bool knew_editor = session_.editor_process().has_value();
    turn();
    if (const auto code = session_.exit_code()) end("`exit`", *code);
    if (!knew_editor) follow_editor(session_.editor_process());
    if (!session_.has_postponed_work() || std::exchange(is_work_posted_, true)) return;
    asio::post(io_, [this] {
      is_work_posted_ = false;
      drive([this] { session_.work_a_slice(); });
    });
  }

  /// Off the loop, so that it works even while the loop is stuck writing to an editor that has stopped reading.
  [[noreturn]] void supervise() {
    for (std::uint64_t seen = 0;; seen = write_edges_) {
      std::this_thread::sleep_for(1s);
      if (editor_process_ != 0 && !is_process_alive(editor_process_)) end("the editor's process ended", 1);
      if (has_input_closed_ && seen % 2 == 1 && seen == write_edges_)
        end("the input closed while the output was not read", 1);
    }
  }

  /// Waits a moment after the first event, so that a save in several steps is read once, and whole.
  void await_disk() {
#ifdef ASIO_HAS_POSIX_STREAM_DESCRIPTOR
    if (disk_.watcher().descriptor() < 0) return;
    if (!disk_events_.is_open()) disk_events_.assign(disk_.watcher().descriptor());
    disk_events_.async_wait(asio::posix::descriptor_base::wait_read, [this](const asio::error_code& /*error*/) {
      settle_timer_.expires_after(30ms);
      settle_timer_.async_wait([this](const asio::error_code& /*error*/) {
        drive([this] { session_.disk_changed(disk_.watcher().take_changes()); });
        await_disk();
      });
    });
#endif
  }

  /// Polls less often when it is costly, but always so that a change shows within three seconds.
  void await_poll(SteadyClock::duration delay) {
    poll_timer_.expires_after(delay);
    poll_timer_.async_wait([this](const asio::error_code& /*error*/) {
      const auto started = SteadyClock::now();
      drive([this] { session_.poll(); });
      await_poll(std::clamp<SteadyClock::duration>((SteadyClock::now() - started) * 100, 1s, 2500ms));
    });
  }

  asio::io_context io_{1};
  asio::signal_set signals_{io_, SIGINT, SIGTERM};
  asio::steady_timer poll_timer_{io_};
#ifdef ASIO_HAS_POSIX_STREAM_DESCRIPTOR
  asio::steady_timer settle_timer_{io_};
  asio::posix::stream_descriptor disk_events_{io_};
#endif
  Disk& disk_;
  Session session_{{[this] { return take_frames(); }, [this](const std::string& framed) { write(framed); }, write_log},
                   disk_};

  std::mutex inbox_mutex_;
  std::vector<lsp::Frame> inbox_;
  bool is_work_posted_ = false;
  /// Odd during a write.
  std::atomic<std::uint64_t> write_edges_ = 0;
  std::atomic<bool> has_input_closed_ = false;
  std::atomic<std::int64_t> editor_process_ = 0;
};

}  // namespace

void serve(Disk& disk, std::optional<std::int64_t> editor_process) { EventLoop(disk, editor_process).run(); }

}  // namespace opengdd
