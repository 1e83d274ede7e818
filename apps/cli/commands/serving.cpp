#include "commands/serving.h"

#include "io/console.h"
#include "io/json.h"

#include <fcntl.h>
#include <spawn.h>

#include <array>
#include <cstdlib>

extern char** environ; // NOLINT(readability-redundant-declaration): not every system's headers declare it.

namespace troupe::cli {
namespace {

bool open_browser(std::string url) {
#ifdef __APPLE__
    std::string opener = "open";
#else
    std::string opener = "xdg-open";
    // With no desktop, it would start a browser in the terminal.
    // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing sets any.
    const auto is_set = [](const char* name) { return std::getenv(name) != nullptr; };
    if (std::ranges::none_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"}, is_set)) return false;
#endif
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    for (const int stream : {0, 1, 2}) posix_spawn_file_actions_addopen(&files, stream, "/dev/null", O_RDWR, 0);
#ifdef __GLIBC__ // Or the browser would keep the port after this program has ended.
    posix_spawn_file_actions_addclosefrom_np(&files, 3);
#endif
    // In a group of its own, so that Ctrl+C does not close it.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    const std::array<char*, 3> arguments{opener.data(), url.data(), nullptr};
    pid_t child = 0;
    const int failure = posix_spawnp(&child, opener.c_str(), &files, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return failure == 0;
}

} // namespace

Result<void> announce(const inspect::Inspector& inspector, const ServingOptions& options, bool as_json) {
    const std::string& url = inspector.url();
    if (auto printed = print(as_json ? JsonObject{}.text("url", url).line() : url + "\n"); !printed) return printed;
    const bool has_opened = !options.no_open && open_browser(url);
    if (!as_json)
        print_aside(has_opened ? "It is opening in your browser. Ctrl+C ends it.\n"
                               : "Open that in a browser. Ctrl+C ends it.\n");
    return {};
}

} // namespace troupe::cli
