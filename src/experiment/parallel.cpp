#include "experiment/parallel.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#ifdef __linux__
#include <sched.h>
#endif

namespace deltalab {
namespace {

using Work = std::function<Commit(int64_t, const Monitor&)>;

// Workers fill a ring of commits, and the calling thread empties it in order.
class Pipeline {
 public:
  Pipeline(int64_t first, int64_t end, int threads)
      : ring_(8 * threads + 8), claimed_(first), taken_(first), end_(end) {}

  void work_until_done(const Work& work, const Monitor& caller) {
    const Monitor monitor{
        .cancelled = [&] { return stopping_ || (caller.cancelled && caller.cancelled()); },
        .on_warning = [&](const std::string& message) { keep_first_warning(message); }};
    for (int64_t index = claim(); index < end_; index = claim()) {
      Commit commit;
      try {
        commit = work(index, monitor);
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
  std::atomic<bool> stopping_ = false;
  bool warned_ = false;
  std::string warning_;
};

}  // namespace

int available_threads() {
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof(allowed), &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

void run_in_order(int64_t first, int64_t end, int threads, const Work& work,
                  const std::string& task, const Monitor& monitor) {
  if (first >= end) return;
  threads = std::min<int64_t>(threads > 0 ? threads : available_threads(), end - first);
  Pipeline pipeline(first, end, threads);
  std::vector<std::jthread> workers;
  try {
    for (int thread = 0; thread < threads; ++thread)
      workers.emplace_back([&] { pipeline.work_until_done(work, monitor); });
    for (int64_t done = first; done < end;) {
      monitor.progress(task, static_cast<double>(done) / end);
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
  monitor.progress(task, 1);
}

}  // namespace deltalab
