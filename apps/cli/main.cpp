// The troupe command. Exit status: 0 done, 1 bad input or a failed job, 2 bad usage.
#include "arguments.h"
#include "commands/commands.h"
#include "io/console.h"

#include <csignal>
#include <exception>
#include <new>

namespace troupe::cli {
namespace {

constexpr int failed = 1;
constexpr int misused = 2;

int exit_status(const Result<void>& result) {
    if (result) return 0;
    print_diagnostics(result.error().diagnostics());
    return failed;
}

struct Dispatcher {
    int operator()(const Reply& reply) const { return exit_status(print(reply.text)); }
    int operator()(const BadUsage& usage) const {
        print_aside(usage.text);
        return misused;
    }
    int operator()(const auto& options) const { return exit_status(run(options)); }
};

} // namespace
} // namespace troupe::cli

int main(int argc, char** argv) {
    using namespace troupe::cli;
    // A closed pipe or a limit on file size is then a failed write like any other.
    static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
    static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
    try {
        return std::visit(Dispatcher{}, parse_arguments(argc, argv));
    } catch (const std::bad_alloc&) {
        print_aside("error: out of memory\n");
    } catch (const std::exception& problem) {
        print_aside("error: ");
        print_aside(problem.what());
        print_aside("\n");
    }
    return failed;
}
