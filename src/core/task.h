// Long work that needs no thread. A Task is a coroutine that stops at each Batch of independent
// pieces, and leaves it to its owner how they are done: one at a time by step(), or side by side by
// a host. The result is the same.
//
// A task begins only when it is stepped or awaited, so what it takes by reference must outlive it.
// Give co_await a variable or a call, and keep braces out of both: GCC before 13 destroys such
// temporaries twice.
#pragma once

#include <coroutine>
#include <exception>
#include <memory>
#include <optional>
#include <utility>

#include "core/monitor.h"

namespace deltalab {

// The second, serial half of a piece of work.
using Commit = std::function<void()>;

// work(first) ... work(end - 1) may run on any threads, and what they return runs in that order on
// the task's. Of their warnings only the first is passed on. An exception ends the whole task.
struct Batch {
  static constexpr int kUsualBacklog = 8;

  int64_t first = 0;
  int64_t end = 0;
  std::function<Commit(int64_t index, const Monitor&)> work;
  std::string label;  // of its progress
  Monitor monitor;
  int backlog = kUsualBacklog;  // about so many pieces a thread may wait to be committed
  bool is_serial = false;       // the pieces must be begun in order, by one thread

  bool await_ready() const { return first >= end; }
  template <class Promise>
  void await_suspend(std::coroutine_handle<Promise> task) const {
    task.promise().batch = this;
  }
  void await_resume() const {}
};

// The part of a coroutine's promise that does not depend on its value.
struct TaskFrame {
  std::coroutine_handle<> handle;
  TaskFrame* awaited = nullptr;
  const Batch* batch = nullptr;
  std::exception_ptr failure;
  // Only of the outermost task, while it is stepped.
  std::optional<Batch> stepped;
  bool has_warned = false;

  const Batch* next_batch();
  bool step();

  // NOLINTBEGIN(readability-convert-member-functions-to-static): the compiler calls them as members
  std::suspend_always initial_suspend() const noexcept { return {}; }
  std::suspend_always final_suspend() const noexcept { return {}; }
  // NOLINTEND(readability-convert-member-functions-to-static)
  void unhandled_exception() { failure = std::current_exception(); }
};

template <class Value>
struct Returning : TaskFrame {
  std::unique_ptr<Value> value;
  void return_value(Value returned) { value = std::make_unique<Value>(std::move(returned)); }
};

template <>
struct Returning<void> : TaskFrame {
  void return_void() {}
};

// To destroy a task that is under way cancels it.
template <class Value = void>
class [[nodiscard]] Task {
 public:
  struct promise_type : Returning<Value> {
    Task get_return_object() {
      this->handle = std::coroutine_handle<promise_type>::from_promise(*this);
      return Task(this);
    }
  };

  Task(Task&& other) noexcept : frame_(std::exchange(other.frame_, nullptr)) {}
  ~Task() {
    if (frame_ != nullptr) frame_->handle.destroy();
  }

  // Does one piece, or what lies between two batches, on this thread. False once the task is over.
  bool step() { return frame_->step(); }
  // For a host: goes on to the next batch, which the caller must do whole. Null at the end.
  const Batch* next_batch() { return frame_->next_batch(); }

  // Takes any steps that are left, and gives the value or throws what the task threw. Call it once.
  Value result() {
    while (step()) continue;
    if (frame_->failure) std::rethrow_exception(frame_->failure);
    if constexpr (!std::is_void_v<Value>) return std::move(*frame_->value);
  }

  bool await_ready() const { return frame_->handle.done(); }
  template <class Promise>
  void await_suspend(std::coroutine_handle<Promise> outer) {
    outer.promise().awaited = frame_;
  }
  Value await_resume() { return result(); }

 private:
  explicit Task(promise_type* frame) : frame_(frame) {}

  promise_type* frame_;
};

}  // namespace deltalab
