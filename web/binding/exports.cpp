// What the module and web/src/instance.ts say to each other. An instance does one job, and
// answers any number of the workbench's questions.
#include <optional>

#include "core/memory.h"
#include "formats/json.h"
#include "request.h"
#include "supplied_files.h"
#include "workbench/questions.h"

#define DELTALAB_IMPORT(name) extern "C" [[clang::import_module("host"), clang::import_name(name)]]
#define DELTALAB_EXPORT(name) extern "C" [[clang::export_name(name)]]

// `kind` is a key of Listeners.
DELTALAB_IMPORT("tell") void host_tell(const char* kind, const char* text, size_t size);
DELTALAB_IMPORT("refuse")
void host_refuse(const char* message, size_t size, const char* file, int line, bool is_too_large);
DELTALAB_IMPORT("progress") void host_progress(const char* task, double done);
DELTALAB_IMPORT("isCancelled") bool host_is_cancelled();
DELTALAB_IMPORT("takeFile") void host_take_file(const char* name, const char* bytes, size_t size);
// Copies the bytes that the call in hand is about.
DELTALAB_IMPORT("fill") void host_fill(char* room, size_t size);

namespace deltalab::web {
namespace {

void tell(const char* kind, std::string_view text) { host_tell(kind, text.data(), text.size()); }

std::string next_argument(size_t size) {
  std::string bytes(size, '\0');
  host_fill(bytes.data(), size);
  return bytes;
}

// Records name their inputs as seen from a folder beside them.
struct HostFiles final : FileSink {
  std::filesystem::path folder() const override { return "/results"; }
  void write(const std::string& name, std::string_view bytes) override {
    host_take_file(name.c_str(), bytes.data(), bytes.size());
  }
};

struct Work {
  SuppliedFiles files;
  Monitor monitor{.cancelled = host_is_cancelled,
                  .on_progress = [](const std::string& task,
                                    double done) { host_progress(task.c_str(), done); },
                  .on_warning = [](const std::string& message) { tell("warning", message); },
                  .on_note = [](const std::string& message) { tell("note", message); }};
  std::optional<Job> job;
  HostFiles output;
  Conversation conversation{files, monitor, output};
};

std::unique_ptr<Work> work;

void refuse(const InputError& error, bool is_too_large) {
  const std::string_view message = error.what();
  const SourcePosition where = error.where();
  host_refuse(message.data(), message.size(), where.file.c_str(), where.line, is_too_large);
}

// No exception may leave the module, so each is told to the host.
void guarded(const std::function<void()>& action) {
  constexpr const char* kTooLarge =
      "this needs more memory than the 2 GB that WebAssembly has; use the deltalab program";
  try {
    action();
  } catch (const TooLarge& error) {
    refuse(error, true);
  } catch (const InputError& error) {
    refuse(error, false);
  } catch (const Interrupted&) {
    tell("cancelled", "");
  } catch (const std::bad_alloc&) {
    refuse({{}, kTooLarge}, true);
  } catch (const std::length_error&) {  // more than 32 bits can count
    refuse({{}, kTooLarge}, true);
  } catch (const std::exception& error) {
    tell("internalError", error.what());
  }
}

}  // namespace

DELTALAB_EXPORT("begin") void begin_work(double spare_seed) {
  // Of the 2 GB, the rest is needed while tables grow, and become text.
  memory_allowance = [] { return 7e8; };
  memory_allowance_origin = "in WebAssembly";
  work = std::make_unique<Work>(SuppliedFiles(static_cast<int64_t>(spare_seed)));
}

DELTALAB_EXPORT("addFile") void add_file(size_t name_size, size_t size) {
  guarded([&] {
    const std::string name = next_argument(name_size);
    work->files.add(name, std::make_shared<const std::string>(next_argument(size)));
  });
}

DELTALAB_EXPORT("start") void start_job(size_t request_size) {
  guarded([&] {
    const Settings request = parse_json(next_argument(request_size), "the request");
    work->job.emplace(job_for(request, work->files, work->monitor));
  });
}

// False once the result has been handed over, or an error told.
DELTALAB_EXPORT("step") bool step_job() {
  bool has_more = false;
  guarded([&] {
    std::optional<Job>& job = work->job;
    has_more = job && job->step();
    if (has_more || !job) return;
    const Result& result = work->conversation.result.emplace(job->result());
    for (const std::string& finding : result.findings) tell("finding", finding);
    write_files(result, work->output, work->monitor);
  });
  return has_more;
}

DELTALAB_EXPORT("ask") void ask(size_t question_size) {
  guarded([&] {
    const Settings question = parse_json(next_argument(question_size), "the question");
    tell("answer", to_json(work->conversation.answer(question), false));
  });
}

}  // namespace deltalab::web
