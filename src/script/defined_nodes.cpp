// The nodes that .lua files define. Their state is in keys of their own, so it is saved, hashed and shown.
#include "definition.h"
#include "library.h"
#include "mentions.h"

#include <troupe/brain/registry.h>
#include <troupe/brain/setup.h>
#include <troupe/nodes/nodes.h>

#include <fmt/core.h>

namespace troupe::script {
namespace {

using namespace brain;

class Defined {
public:
    Defined(SharedLibrary library, std::shared_ptr<const Definition> definition)
        : library_(std::move(library)), definition_(std::move(definition)) {
        for (const PortInfo& port : definition_->ports) {
            const bool is_input = port.direction == Direction::in;
            Slot& slot = surface_.slots.emplace_back(
                Slot{.name = port.name,
                     .is_writable = !is_input,
                     .is_number = is_input && port.types == TypeSet{Type::integer, Type::number}});
            slot.port.binding.literal = borrow(port.default_value);
        }
        for (const StateField& field : definition_->state) surface_.slots.push_back({.name = field.name});
    }

    void list_ports(brain::detail::PortList& list) {
        for (std::size_t i = 0; i < definition_->ports.size(); ++i)
            list.add(definition_->ports[i], surface_.slots[i].port.binding);
    }
    void prepare(Setup& setup) {
        for (Slot& slot : std::span{surface_.slots}.subspan(definition_->ports.size()))
            setup.bind_own_key(slot.port, slot.name, TypeSet::any());
        for (const SharedSource& file : library_->files()) setup.depends_on(file->text);
    }
    void halt(Context& context) const { call(context, "halt"); }
    void pause(Context& context) const { call(context, "pause"); }
    void resume(Context& context) const { call(context, "resume"); }

protected:
    /// None after a fault. A function that is not defined gives nil.
    std::optional<Cell> call(Context& context, const char* function) const {
        if (!definition_->functions.contains(std::string_view{function})) return Cell{};
        return library_->run({.definition = definition_->number, .function = function}, context, surface_,
                             definition_->place);
    }
    bool begin(Context& context) const {
        const Slot* slot = surface_.slots.data() + definition_->ports.size();
        for (const StateField& field : definition_->state) {
            context.set(slot++->port, borrow(field.initial));
        }
        return call(context, "start").has_value();
    }
    /// Nil means that it goes on. None after a fault.
    std::optional<Status> call_for_status(Context& context, const char* function) const {
        const std::optional<Cell> answer = call(context, function);
        if (!answer) return std::nullopt;
        const std::optional<Status> status = answer->type == Type::unset ? Status::running : status_of(*answer);
        if (!status) {
            context.fault(definition_->place.file, definition_->place.line,
                          fmt::format("{} returned '{}', and not SUCCESS, FAILURE, RUNNING or nothing", function,
                                      to_value(*answer).text()));
        }
        return status;
    }

private:
    SharedLibrary library_;
    std::shared_ptr<const Definition> definition_;
    Surface surface_;
};

struct DefinedAction : Defined {
    using Defined::Defined;
    struct State {
        bool has_begun = false;

        void fields(auto& f) { f("has_begun", has_begun); }
    };

    Status tick(Context& context, State& state) const {
        if (!std::exchange(state.has_begun, true) && !begin(context)) return Status::failure;
        const std::optional<Status> status = call_for_status(context, "tick");
        if (!status) halt(context);
        return status.value_or(Status::failure);
    }
};

struct SlowAction : DefinedAction {
    using DefinedAction::DefinedAction;

    Status leave(Context& context) const { return call_for_status(context, "leave").value_or(Status::failure); }
};

struct DefinedCondition : Defined {
    using Defined::Defined;

    bool check(Context& context) const { return is_truthy(call(context, "check").value_or(Cell{})); }
};

struct DefinedService : Defined {
    using Defined::Defined;

    void start(Context& context) const { begin(context); }
    void update(Context& context) const { call(context, "update"); }
};

brain::detail::NodeType type_of(const SharedLibrary& library, const std::shared_ptr<const Definition>& definition) {
    using namespace brain::detail;
    if (definition->kind == "condition") return node_type(DefinedCondition{library, definition});
    if (definition->kind == "service") {
        Scheduled<DefinedService> service{DefinedService{library, definition}};
        service.timing.interval = definition->interval.value_or(service.timing.interval);
        return erase(std::move(service), NodeKind::service, &Scheduled<DefinedService>::run);
    }
    NodeType type = definition->functions.contains("leave") ? node_type(SlowAction{library, definition})
                                                            : node_type(DefinedAction{library, definition});
    type.exit_timeout = definition->exit_timeout.value_or(type.exit_timeout);
    return type;
}

} // namespace

int add_defined_nodes(Registry& registry, const SharedLibrary& library, int known, Report& report) {
    std::vector<Definition> definitions;
    const std::string& file = library->files().back()->file;
    const Result<void> loaded = Machine{library->files(), library->limits()}.load(
        [&](lua_State* state) { definitions = read_definitions(state, known, file, report); });
    if (!loaded) {
        report.add(loaded.error().at(file));
        return -1;
    }
    for (const Mention& mention : find_mentions(library->files().back()->text, "self")) {
        // A warning, for `self` may be a table of the script's own.
        if (mention.sets_component) report.warning(file, mention.line + 1, component_mistake(mention.path));
    }
    std::vector<query::QueryDef> queries;
    for (Definition& definition : definitions) {
        if (definition.kind == "query") {
            queries.push_back(definition.query);
            continue;
        }
        if (const NodeInfo* other = registry.find(definition.name);
            other != nullptr && other->family != Registry::custom_family) {
            report.error(file, definition.place.line, fmt::format("there is already a node '{}'", definition.name));
            continue;
        }
        const auto shared = std::make_shared<const Definition>(std::move(definition));
        registry.add_type(shared->name, shared->help, type_of(library, shared));
    }
    if (!queries.empty() && !report.failed()) nodes::add_queries(registry, queries, report);
    return known + static_cast<int>(definitions.size());
}

} // namespace troupe::script
