#include "library.h"

#include <troupe/brain/registry.h>

#include <algorithm>

namespace troupe::script {
namespace {

void offer(brain::Registry& registry, const SharedLibrary& library, int definitions) {
    add_snippet_nodes(registry, library);
    registry.add_loader(".lua", [library, definitions](const std::string& path, const std::string& text,
                                                       brain::Registry& own, Report& report) {
        std::vector<SharedSource> files{library->files().begin(), library->files().end()};
        files.push_back(std::make_shared<const Source>(Source{.file = path, .text = text}));
        const auto grown = std::make_shared<const Library>(std::move(files), library->limits());
        // After a file that fails, the next is checked without it.
        if (const int count = add_defined_nodes(own, grown, definitions, report); count >= 0) offer(own, grown, count);
    });
}

} // namespace

Result<void> Library::use(FunctionRef<Result<void>(Machine&)> work) const {
    std::unique_ptr<Machine> machine;
    if (const std::scoped_lock lock{mutex_}; !idle_.empty()) {
        machine = std::move(idle_.back());
        idle_.pop_back();
    }
    if (!machine) {
        machine = std::make_unique<Machine>(files_, limits_);
        if (auto loaded = machine->load([](lua_State* /*state*/) {}); !loaded) return loaded;
    }
    Result<void> result = work(*machine);
    const std::scoped_lock lock{mutex_};
    idle_.push_back(std::move(machine));
    return result;
}

std::optional<brain::Cell> Library::run(const Entry& entry, brain::Context& context, const Surface& surface,
                                        const Source& fallback) const {
    brain::Cell answer;
    const Result<void> ran = use([&](Machine& machine) -> Result<void> {
        const Result<brain::Cell> result = machine.run(entry, context, surface);
        if (!result) return result.error();
        answer = *result;
        return {};
    });
    if (ran) return answer;
    const Diagnostic fault = ran.error().at(fallback.file, fallback.line).diagnostics().front();
    context.fault(fault.file, fault.line, fault.cause);
    return std::nullopt;
}

std::optional<brain::Status> status_of(const brain::Cell& answer) {
    using brain::Status;
    if (answer.type == brain::Type::boolean) return answer.as<bool>() ? Status::success : Status::failure;
    if (answer.type != brain::Type::name) return std::nullopt;
    for (const Status status : {Status::running, Status::success, Status::failure}) {
        if (name_of(status) == answer.as<brain::Name>().text()) return status;
    }
    return std::nullopt;
}

void add_lua(brain::Registry& registry, const LuaLimits& limits) {
    offer(registry, std::make_shared<const Library>(std::vector<SharedSource>{}, limits), 0);
}

} // namespace troupe::script
