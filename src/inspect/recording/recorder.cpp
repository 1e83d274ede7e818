#include "codec.h"
#include "frames/camera.h"
#include "records.h"

#include <set>

namespace troupe::inspect {
namespace {

constexpr std::size_t frames_per_key = 60;

} // namespace

struct Recorder::State {
    Result<void> add(World& world, const Inputs& inputs);
    Result<void> add_assets(const Frame& frame);
    Result<void> add_tree(const Shared<TreeSheet>& tree);
    Result<void> add_record(RecordKind kind, const auto& content) {
        writer.clear();
        read_fields(content, writer);
        return file->add(kind, writer.bytes());
    }

    RecorderDef def;
    std::optional<RecordWriter> file; ///< None once it has failed or finished.
    NavMesh first_mesh;
    Result<void> outcome{};
    Camera camera{};
    std::shared_ptr<AnswerLog> answers = std::make_shared<AnswerLog>();
    std::set<std::uint64_t> meshes{first_mesh.fingerprint()};
    std::set<std::string> trees{};
    Shared<Frame> last{};
    std::size_t frames = 0;
    Writer writer{};
    Writer scratch{};
};

Result<void> Recorder::State::add_tree(const Shared<TreeSheet>& tree) {
    return tree && trees.insert(tree->id).second ? add_record(RecordKind::tree, *tree) : Result<void>{};
}

Result<void> Recorder::State::add_assets(const Frame& frame) {
    for (const Mind& mind : frame.minds) {
        if (auto added = add_tree(mind.tree); !added) return added;
        for (const Shared<TreeSheet>& tree : mind.borrowed_trees) {
            if (auto added = add_tree(tree); !added) return added;
        }
    }
    if (!meshes.insert(frame.mesh_version).second) return {};
    return add_record(RecordKind::mesh, MeshVersion{frame.mesh_version, frame.mesh->changes_since(first_mesh)});
}

Result<void> Recorder::State::add(World& world, const Inputs& inputs) {
    const Shared<Frame> frame =
        camera.take(world, def.presentation.rules, {.agents = static_cast<std::size_t>(def.detailed_agents)});
    if (auto added = add_assets(*frame); !added) return added;
    const bool is_key = frames++ % frames_per_key == 0;
    const Frame blank;
    writer.clear();
    write_frame(*frame, is_key ? blank : *last, writer);
    if (def.can_replay) {
        const bool has_jumped = last && frame->tick != last->tick + 1;
        writer("proof",
               Proof{inputs, answers->take(), Probe{world}.hash(scratch),
                     digests_of(world, camera.viewfinder().cast(), scratch), has_jumped ? world.save() : Bytes{}});
        Probe{world}.tap_collision(answers);
    }
    last = frame;
    camera.prepare(world);
    return file->add(is_key ? RecordKind::key_frame : RecordKind::frame, writer.bytes());
}

Recorder::Recorder(std::unique_ptr<State> state) : state_(std::move(state)) {}
Recorder::Recorder(Recorder&&) noexcept = default;
// The other one finishes this one's file.
Recorder& Recorder::operator=(Recorder&& other) noexcept {
    const Recorder replaced{std::exchange(state_, std::move(other.state_))};
    return *this;
}
Recorder::~Recorder() {
    if (state_) static_cast<void>(finish());
}

Result<Recorder> Recorder::create(std::string_view path, World& world, const RecorderDef& def) {
    if (def.detailed_agents < 0) return Error{"detailed_agents is a number from 0"};
    Writer head;
    write_head(
        {def.origin, stage_of(world, def.presentation), world.navmesh(), def.can_replay ? world.save() : Bytes{}},
        head);
    auto file = RecordWriter::create(path, head.bytes());
    if (!file) return file.error();
    Recorder recorder{std::make_unique<State>(State{def, std::move(*file), world.navmesh()})};
    if (const auto added = recorder.add(world); !added) return added.error();
    return recorder;
}

Result<void> Recorder::add(World& world, const Inputs& inputs) {
    State& state = *state_;
    if (!state.file) return state.outcome ? Error{"the recording has been finished"} : state.outcome;
    state.outcome = state.add(world, inputs);
    if (!state.outcome) state.file.reset();
    return state.outcome;
}

Result<void> Recorder::finish() {
    State& state = *state_;
    if (state.file) state.outcome = state.file->add(RecordKind::end, {});
    state.file.reset();
    return state.outcome;
}

} // namespace troupe::inspect
