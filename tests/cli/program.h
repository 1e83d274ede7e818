// Runs the real troupe program in a scratch folder.
#pragma once

#include "support/json.h"
#include "support/scratch_folder.h"

#include <gtest/gtest.h>

#include <map>
#include <string>
#include <vector>

namespace troupe::test {

testing::AssertionResult contains(std::string_view text, std::string_view part);

struct Outcome {
    int status = -1; ///< Above 128 after a signal.
    std::string out;
    std::string err;
};

class ProgramTest : public testing::Test {
protected:
    /// Writes floors.obj: a floor of 10 x 10 m with a wall nearly across it, and an islet out of reach.
    void SetUp() override;

    /// Runs a shell script in which `troupe` is the program.
    Outcome shell(const std::string& script) const;
    /// Standard output. A failure ends the test.
    std::string succeed(const std::string& arguments) const;
    std::vector<Record> json(const std::string& arguments) const {
        return parse_json_lines(succeed(arguments + " --json"));
    }
    /// The program exits with `status`, and standard error holds `cause`.
    testing::AssertionResult refuses(const std::string& arguments, int status, std::string_view cause) const;
    /// Every file in the folder, with its content.
    std::map<std::string, std::string> files() const;

    ScratchFolder folder;
};

} // namespace troupe::test
