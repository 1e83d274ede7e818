// What the fuzzers start from and have found, in every build.
#include "targets.h"

#include <gtest/gtest.h>

#include <filesystem>

namespace troupe::fuzz {
namespace {

// Or a fuzzer would never get past the reader's first check.
TEST(FuzzInputs, EverySeedIsRead) {
    for (const Target& target : all_targets()) {
        for (const std::string& seed : target.seeds())
            EXPECT_TRUE(target.read(seed)) << target.name << ": " << seed.substr(0, 60);
    }
}

// Each is named TARGET-FAULT.
TEST(FuzzInputs, ThoseThatOnceDidHarmDoNone) {
    const std::vector<Target> all = all_targets();
    for (const auto& file : std::filesystem::directory_iterator{TROUPE_ROOT "/tests/fuzz/found"}) {
        const std::string name = file.path().filename().string();
        const auto target = std::ranges::find(all, name.substr(0, name.find('-')), &Target::name);
        ASSERT_NE(target, all.end()) << name;
        EXPECT_NO_THROW(target->read(content_of("tests/fuzz/found/" + name))) << name;
    }
}

} // namespace
} // namespace troupe::fuzz
