// The libFuzzer program. TROUPE_FUZZ names its target, whose seeds it first writes into its first argument's folder.
#include "targets.h"

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>

namespace {

const troupe::fuzz::Target* chosen() {
    static const std::vector<troupe::fuzz::Target> all = troupe::fuzz::all_targets();
    const char* const name = std::getenv("TROUPE_FUZZ"); // NOLINT(concurrency-mt-unsafe): there is one thread.
    const auto found = std::ranges::find(all, name != nullptr ? name : "", &troupe::fuzz::Target::name);
    return found != all.end() ? &*found : nullptr;
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter): libFuzzer's names.
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
    if (chosen() == nullptr) {
        for (const auto& target : troupe::fuzz::all_targets()) std::cout << target.name << '\n';
        std::exit(0); // NOLINT(concurrency-mt-unsafe)
    }
    if (*count < 2 || !std::filesystem::is_directory((*arguments)[1])) return 0;
    int number = 0;
    for (const std::string& seed : chosen()->seeds())
        std::ofstream{(*arguments)[1] + ("/seed-" + std::to_string(++number)), std::ios::binary} << seed;
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    static const auto read = chosen()->read;
    read({data, size});
    return 0;
}
// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)
