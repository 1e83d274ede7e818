// The inspector's side on the world's thread.
#include "desk.h"
#include "frames/camera.h"

#include <utility>

namespace troupe::inspect {
namespace {

constexpr int max_steps_a_run = 32;
constexpr std::size_t max_waiting_frames = 256;
constexpr std::size_t max_waiting_notices = 8;

} // namespace

struct Inspector::State {
    void run(World& world, FunctionRef<void()> tick);
    /// Returns how many ticks are due.
    int take_wishes();
    void restage(World& world);
    void make_edits(World& world);
    void trace_for_breakpoints(World& world);
    std::optional<Halt> find_halt(World& world);
    /// False after a step, a load, a reload of a watched behaviour, or a long move of the camera.
    bool is_shown(World& world);
    void publish(World& world, const std::optional<Halt>& halt);
    void post(FunctionRef<void(News&)> write);
    void tell(std::string_view text, bool is_error);
    void post_menu();

    InspectorDef def;
    Desk desk;
    std::unique_ptr<Server> server; // After the desk, which it uses until it has stopped.
    Presentation presentation;
    bool is_staged = false;
    std::shared_ptr<const Geometry> staged_geometry;
    Camera camera;
    Wishes wishes;
    float ticks_owed = 0;
    Shared<Frame> shown;
    std::vector<KeyEdit> edits_made;
    Menu menu;
};

void Inspector::State::post(FunctionRef<void(News&)> write) {
    {
        const std::scoped_lock lock{desk.mutex};
        write(desk.news);
    }
    server->wake();
}

void Inspector::State::tell(std::string_view text, bool is_error) {
    post([&](News& news) {
        if (news.notices.size() < max_waiting_notices) news.notices.push_back({std::string{text}, is_error});
    });
}

void Inspector::State::post_menu() {
    const auto copy = std::make_shared<const Menu>(menu);
    post([&](News& news) { news.menu = copy; });
}

int Inspector::State::take_wishes() {
    const std::scoped_lock lock{desk.mutex};
    wishes = desk.wishes;
    desk.wishes.wants_frame = false;
    desk.wishes.edits.clear();
    if (desk.pace.is_paused) {
        const int steps = std::min(wishes.steps, max_steps_a_run);
        desk.wishes.steps -= steps;
        return steps;
    }
    ticks_owed += desk.pace.speed;
    const auto due = static_cast<int>(ticks_owed);
    ticks_owed -= static_cast<float>(due);
    return due;
}

void Inspector::State::restage(World& world) {
    if (is_staged && staged_geometry == world.navmesh().geometry()) return;
    is_staged = true;
    staged_geometry = world.navmesh().geometry();
    camera = {};
    shown.reset();
    const auto stage = std::make_shared<const Stage>(stage_of(world, presentation));
    post([&](News& news) {
        news.stage = stage;
        news.recording.reset();
        news.frames.clear();
    });
}

void Inspector::State::make_edits(World& world) {
    for (const KeyEdit& edit : wishes.edits) {
        const Result<void> made = apply(world, edit);
        made ? edits_made.push_back(edit) : tell(made.error().cause(), true);
    }
}

void Inspector::State::trace_for_breakpoints(World& world) {
    if (wishes.breakpoints.empty()) return;
    Probe probe{world};
    for (const AgentId agent : world.agents()) {
        const Shared<TreeSheet> sheet = camera.sheet(probe.behavior(agent));
        const auto applies = [&](const Breakpoint& one) {
            return one.place_for(world.name(agent), *sheet).has_value();
        };
        if (sheet && std::ranges::any_of(wishes.breakpoints, applies)) probe.trace_next_step(agent);
    }
}

std::optional<Halt> Inspector::State::find_halt(World& world) {
    const Probe probe{world};
    for (const Breakpoint& breakpoint : wishes.breakpoints) {
        for (const std::span<const EntityId> entities : {world.agents(), world.flows()}) {
            for (const EntityId entity : entities) {
                const auto trace = probe.trace(entity);
                const Shared<TreeSheet> sheet = trace.empty() ? nullptr : camera.sheet(probe.behavior(entity));
                if (const auto node = sheet ? breakpoint.hit(world.name(entity), *sheet, trace) : std::nullopt)
                    return Halt{std::string{world.name(entity)}, *node};
            }
        }
    }
    return std::nullopt;
}

bool Inspector::State::is_shown(World& world) {
    if (camera.viewfinder().has_strayed(wishes.focus)) return false;
    return shown && shown->tick == world.tick() && std::ranges::all_of(wishes.watched, [&](const std::string& name) {
               const Mind* const mind = shown->find_mind(name);
               const EntityId entity = world.find_entity(name);
               return mind == nullptr || !entity || mind->tree == camera.sheet(Probe{world}.behavior(entity));
           });
}

void Inspector::State::publish(World& world, const std::optional<Halt>& halt) {
    Interest interest{static_cast<std::size_t>(def.detailed_agents), wishes.focus, wishes.watched};
    if (halt) interest.watched.push_back(halt->agent);
    shown = camera.take(world, presentation.rules, interest);
    post([&](News& news) {
        if (news.frames.size() == max_waiting_frames) news.frames.pop_front();
        news.frames.push_back(shown);
        // With nobody left to end it, a pause would last for ever.
        if (!halt || desk.viewers == 0) return;
        desk.pace.is_paused = true;
        desk.pace.halt = halt;
        desk.wishes.steps = 0;
    });
}

void Inspector::State::run(World& world, FunctionRef<void()> tick) {
    int due = take_wishes();
    restage(world);
    make_edits(world);
    if (wishes.wants_frame || !is_shown(world)) publish(world, {});
    for (; due > 0; --due) {
        camera.prepare(world);
        trace_for_breakpoints(world);
        tick();
        edits_made.clear();
        if (shown->tick == world.tick()) continue;
        const std::optional<Halt> halt = find_halt(world);
        publish(world, halt);
        if (halt) return;
    }
}

Inspector::Inspector(std::unique_ptr<State> state) : state_(std::move(state)) {}
Inspector::Inspector(Inspector&&) noexcept = default;
Inspector& Inspector::operator=(Inspector&&) noexcept = default;
Inspector::~Inspector() = default;

Result<Inspector> Inspector::open(const InspectorDef& def) {
    if (def.port < 0 || def.port > 65535) return Error{"a port is a number from 0 to 65535"};
    if (def.detailed_agents < 0) return Error{"detailed_agents is a number from 0"};
#ifdef TROUPE_NO_SERVER
    return Error{TROUPE_NO_SERVER};
#else
    auto state = std::make_unique<State>();
    state->def = def;
    state->desk.waits_for_page = def.waits_for_page;
    auto server = start_server(state->desk, def.port);
    if (!server) return server.error();
    state->server = std::move(*server);
    return Inspector{std::move(state)};
#endif
}

const std::string& Inspector::url() const { return state_->server->url(); }
bool Inspector::is_watched() const { return state_->desk.viewers.load(std::memory_order_relaxed) > 0; }

void Inspector::run(World& world, FunctionRef<void()> tick) {
    if (is_watched()) return state_->run(world, tick);
    if (state_->def.waits_for_page) return;
    tick();
    state_->edits_made.clear();
}

void Inspector::pause() {
    state_->post([&](News&) {
        state_->desk.pace = {.is_paused = true};
        state_->desk.wishes.steps = 0;
    });
}

void Inspector::present(Presentation presentation) {
    state_->presentation = std::move(presentation);
    state_->is_staged = false;
    state_->edits_made.clear();
}

void Inspector::show(Recording recording) {
    state_->is_staged = false;
    state_->post([&](News& news) {
        news.stage.reset();
        news.frames.clear();
        news.recording = recording.tape();
    });
}

void Inspector::tell(std::string_view text, bool is_error) { state_->tell(text, is_error); }

Inputs Inspector::take_inputs() {
    Desk& desk = state_->desk;
    Inputs inputs{.edits = std::exchange(state_->edits_made, {})};
    if (!is_watched()) return inputs;
    const std::scoped_lock lock{desk.mutex};
    const play::Input pressed = std::exchange(desk.pressed, {});
    inputs.player = desk.held;
    if (!inputs.player) return inputs;
    inputs.player->fire = inputs.player->fire || pressed.fire;
    inputs.player->reload = pressed.reload;
    inputs.player->jump = pressed.jump;
    inputs.player->next_weapon = pressed.next_weapon;
    inputs.player->use = pressed.use;
    inputs.player->special = pressed.special;
    inputs.player->block = pressed.block;
    return inputs;
}

void Inspector::offer(std::vector<Offer> offers) {
    state_->menu.offers = std::move(offers);
    state_->post_menu();
}

std::optional<Choice> Inspector::take_choice() {
    const std::scoped_lock lock{state_->desk.mutex};
    return std::exchange(state_->desk.choice, std::nullopt);
}

void Inspector::open_workbench(std::string_view opens) {
    state_->menu.has_workbench = true;
    state_->menu.opens = opens;
    state_->post_menu();
}

void Inspector::answer(FunctionRef<std::string(const Question&)> reply) {
    std::vector<Errand> errands;
    {
        const std::scoped_lock lock{state_->desk.mutex};
        std::swap(errands, state_->desk.asked);
    }
    for (Errand& errand : errands) {
        errand.answer = reply(errand.question);
        state_->post([&](News& news) { news.answered.push_back(std::move(errand)); });
    }
}

} // namespace troupe::inspect
