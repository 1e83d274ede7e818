#include "program.h"

#include <sys/wait.h>

#include <cstdlib>

namespace troupe::test {

testing::AssertionResult contains(std::string_view text, std::string_view part) {
    if (text.find(part) != std::string_view::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "no '" << part << "' in: " << text.substr(0, 2000);
}

void ProgramTest::SetUp() {
    folder.write("floors.obj", "v -5 0 -5\nv -5 0 5\nv 5 0 5\nv 5 0 -5\nf 1 2 3 4\n"
                               "v 0 0 -5\nv 0 0 3\nv 0 3 3\nv 0 3 -5\nf 5 6 7 8\n"
                               "v 8 0 0\nv 8 0 4\nv 12 0 4\nv 12 0 0\nf 9 10 11 12\n");
}

Outcome ProgramTest::shell(const std::string& script) const {
    const ScratchFolder streams;
    const std::string command = "cd '" + folder.path() + "' && PATH='" TROUPE_PROGRAM_FOLDER "':$PATH && (" + script +
                                ") >'" + streams.path("out") + "' 2>'" + streams.path("err") + "'";
    // NOLINTNEXTLINE(concurrency-mt-unsafe,bugprone-command-processor): a shell is the point, and on one thread.
    const int status = std::system(command.c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), streams.read("out"), streams.read("err")};
}

std::string ProgramTest::succeed(const std::string& arguments) const {
    const Outcome outcome = shell("troupe " + arguments);
    if (outcome.status != 0) throw std::runtime_error("troupe " + arguments + " failed: " + outcome.err);
    return outcome.out;
}

testing::AssertionResult ProgramTest::refuses(const std::string& arguments, int status, std::string_view cause) const {
    const Outcome outcome = shell("troupe " + arguments);
    if (outcome.status != status)
        return testing::AssertionFailure() << "exit " << outcome.status << ": " << outcome.err;
    return contains(outcome.err, cause);
}

std::map<std::string, std::string> ProgramTest::files() const {
    std::map<std::string, std::string> all;
    for (const auto& entry : std::filesystem::recursive_directory_iterator{folder.path()}) {
        if (entry.is_regular_file()) all[entry.path().string()] = folder.read(entry.path().string());
    }
    return all;
}

} // namespace troupe::test
