// The .lua files that one tree includes, and the machines that have loaded them: as many as have run at once.
#pragma once

#include "machine.h"

#include <mutex>

namespace troupe::script {

class Library {
public:
    Library(std::vector<SharedSource> files, const LuaLimits& limits) : files_(std::move(files)), limits_(limits) {}

    std::span<const SharedSource> files() const { return files_; }
    const LuaLimits& limits() const { return limits_; }

    /// Lends a machine that no other thread is using.
    Result<void> use(FunctionRef<Result<void>(Machine&)> work) const;
    /// None after a fault, which is reported at `fallback` unless it has a line of its own.
    std::optional<brain::Cell> run(const Entry& entry, brain::Context& context, const Surface& surface,
                                   const Source& fallback) const;

private:
    std::vector<SharedSource> files_;
    LuaLimits limits_;
    mutable std::mutex mutex_;
    mutable std::vector<std::unique_ptr<Machine>> idle_;
};

using SharedLibrary = std::shared_ptr<const Library>;

/// What a script's answer means as a node's result. None if it means nothing.
std::optional<brain::Status> status_of(const brain::Cell& answer);

/// As Lua judges it: 0 is true.
inline bool is_truthy(const brain::Cell& answer) {
    return answer.type == brain::Type::boolean ? answer.as<bool>() : answer.type != brain::Type::unset;
}

void add_snippet_nodes(brain::Registry& registry, const SharedLibrary& library);
/// Adds the nodes that the library's last file defines, after the `known` of the others. Returns how many
/// there now are, or -1 if the file cannot be run.
int add_defined_nodes(brain::Registry& registry, const SharedLibrary& library, int known, Report& report);

} // namespace troupe::script
