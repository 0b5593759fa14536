#include "host/threads.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <new>
#include <shared_mutex>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

#include "core/memory.h"

#ifdef __linux__
#include <sched.h>
#endif

namespace deltalab {
namespace {

using Work = std::function<Commit(int64_t, const Monitor&)>;

// Workers fill a ring of commits, and the calling thread empties it in order.
class Pipeline {
 public:
  Pipeline(int64_t first, int64_t end, int threads, int backlog)
      : ring_(backlog * (threads + 1)),
        claimed_(first),
        taken_(first),
        end_(end),
        one_at_a_time_(threads == 1) {}

  void work_until_done(const Work& work, const Monitor& caller) {
    const Monitor monitor{
        .cancelled = [&] { return stopping_ || (caller.cancelled && caller.cancelled()); },
        .on_warning = [&](const std::string& message) { keep_first_warning(message); }};
    for (int64_t index = claim(); index < end_; index = claim()) {
      Commit commit;
      try {
        commit = within_memory([&] { return work(index, monitor); }, monitor);
      } catch (...) {
        commit = [failure = std::current_exception()] { std::rethrow_exception(failure); };
      }
      const std::scoped_lock lock(mutex_);
      slot(index) = std::move(commit);
      if (worth_waking()) ready_.notify_one();
    }
  }

  // The commits that are next in order. It waits a little for some, and may return none.
  std::vector<Commit> take(std::string& warning) {
    std::unique_lock lock(mutex_);
    ready_.wait_for(lock, std::chrono::milliseconds(50), [&] { return worth_waking(); });
    std::vector<Commit> commits;
    for (; taken_ < end_ && slot(taken_); ++taken_)
      commits.push_back(std::exchange(slot(taken_), nullptr));
    warning = std::exchange(warning_, "");
    room_.notify_all();
    return commits;
  }

  void stop() {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
    room_.notify_all();
  }

 private:
  // Pieces that do not fit in memory side by side may still fit one at a time.
  Commit within_memory(const std::function<Commit()>& work, const Monitor& monitor) {
    if (!one_at_a_time_) {
      try {
        const std::shared_lock beside_others(turn_);
        return work();
      } catch (const std::bad_alloc&) {
        one_at_a_time_ = true;
      }
    }
    const std::scoped_lock alone(turn_);
    monitor.throw_if_cancelled();
    return work();
  }

  Commit& slot(int64_t index) { return ring_[index % ring_.size()]; }

  // Waking the caller for every small piece would take a processor from the workers.
  bool worth_waking() {
    return slot(taken_) && (claimed_ == end_ || claimed_ - taken_ >= std::ssize(ring_) / 2);
  }

  int64_t claim() {
    std::unique_lock lock(mutex_);
    room_.wait(lock, [&] { return stopping_ || claimed_ - taken_ < std::ssize(ring_); });
    if (stopping_ || claimed_ == end_) return end_;
    ++claimed_;
    if (worth_waking()) ready_.notify_one();
    return claimed_ - 1;
  }

  void keep_first_warning(const std::string& message) {
    const std::scoped_lock lock(mutex_);
    if (!std::exchange(warned_, true)) warning_ = message;
  }

  std::mutex mutex_;
  std::condition_variable ready_;
  std::condition_variable room_;
  std::vector<Commit> ring_;
  int64_t claimed_;
  int64_t taken_;
  const int64_t end_;
  std::shared_mutex turn_;
  std::atomic<bool> one_at_a_time_;
  std::atomic<bool> stopping_ = false;
  bool warned_ = false;
  std::string warning_;
};

// On a cluster, fewer than the machine has.
int available_threads() {
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof(allowed), &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

// A thread takes address space for its stack and its own heap, used or not. Under `ulimit -v` they
// get a quarter of what there is.
int64_t affordable_threads() {
  constexpr double kBytesAThread = 72 << 20;
  constexpr double kAnyNumber = 1e6;
  return static_cast<int64_t>(std::clamp(memory_allowance() / 4 / kBytesAThread, 1.0, kAnyNumber));
}

// Threads that are joined when it goes. Not every standard library has std::jthread.
class Workers {
 public:
  Workers() = default;
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;
  ~Workers() {
    for (std::thread& thread : threads_) thread.join();
  }

  // As many as the system allows, up to `count`.
  void start(int count, const std::function<void()>& job) {
    try {
      while (std::ssize(threads_) < count) threads_.emplace_back(job);
    } catch (const std::system_error& error) {
      if (threads_.empty()) throw std::system_error(error.code(), "cannot start a thread");
    }
  }

 private:
  std::vector<std::thread> threads_;
};

}  // namespace

void run_batch(const Batch& batch, int threads) {
  const auto& [first, end, work, label, monitor, backlog, is_serial] = batch;
  if (first >= end) return;
  if (is_serial) threads = 1;
  threads = std::min<int64_t>(
      {threads > 0 ? threads : available_threads(), affordable_threads(), end - first});
  Pipeline pipeline(first, end, threads, backlog);
  Workers workers;
  try {
    workers.start(threads, [&] { pipeline.work_until_done(batch.work, batch.monitor); });
    for (int64_t done = first; done < end;) {
      monitor.progress(label, static_cast<double>(done) / end);
      monitor.throw_if_cancelled();
      std::string warning;
      std::vector<Commit> commits = pipeline.take(warning);
      if (!warning.empty()) monitor.warn(warning);
      for (Commit& commit : commits) std::exchange(commit, nullptr)();
      done += std::ssize(commits);
    }
  } catch (...) {
    pipeline.stop();
    throw;
  }
  monitor.progress(label, 1);
}

}  // namespace deltalab
