#include "run/interruption.h"

#include <atomic>
#include <csignal>

namespace troupe::cli {
namespace {

std::atomic<bool> interrupted = false; // NOLINT(*-non-const-global-variables): a signal handler can reach nothing else.

void note(int signal) {
    interrupted = true;
    static_cast<void>(std::signal(signal, SIG_DFL));
}

} // namespace

void catch_interruptions() {
    for (const int signal : {SIGINT, SIGTERM}) {
        if (std::signal(signal, note) == SIG_IGN) static_cast<void>(std::signal(signal, SIG_IGN));
    }
}

bool is_interrupted() { return interrupted; }

} // namespace troupe::cli
