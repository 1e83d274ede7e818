// Opening a recording, and finding its frames.
#include "recording_state.h"

#include <numeric>

namespace troupe::inspect {
namespace {

constexpr std::size_t max_cached_bytes = std::size_t{192} << 20;

template <class T>
Result<T> read_record(RecordReader& file, const Record& record) {
    const Result<Bytes> content = file.read(record);
    if (!content) return content.error();
    Reader reader{*content};
    T value;
    value.fields(reader);
    if (const auto read = reader.result(); !read) return read.error();
    return value;
}

Error malformed(std::string_view path, const Error& why) {
    return Error{path, 0, "the recording is malformed: " + why.cause()};
}

} // namespace

Recording::State::State(std::string_view file_path, RecordReader records, Head file_head)
    : path(file_path),
      file(std::move(records)),
      head(std::move(file_head)),
      shared_stage(std::make_shared<const Stage>(head.stage)),
      last_mesh(head.mesh) {
    if (file.ending() == RecordReader::Ending::cut) flaw = "is cut short";
    if (file.ending() == RecordReader::Ending::damaged) flaw = "is damaged";
}

Result<void> Recording::State::read_assets() {
    for (const Record& record : file.records()) {
        if (record.kind == RecordKind::tree) {
            auto tree = read_record<TreeSheet>(file, record);
            if (!tree) return tree.error();
            const auto sheet = std::make_shared<const TreeSheet>(std::move(*tree));
            trees[sheet->id] = sheet;
        } else if (record.kind == RecordKind::mesh) {
            const auto version = read_record<MeshVersion>(file, record);
            if (!version) return version.error();
            meshes[version->fingerprint] = record;
        } else if (!frames.empty() || record.kind == RecordKind::key_frame) {
            frames.push_back(record);
        }
    }
    return {};
}

Result<Shared<Frame>> Recording::State::read(std::size_t index, const Shared<Frame>& before, Proof* proof) {
    const Result<Bytes> content = file.read(frames[index]);
    if (!content) return malformed(path, content.error());
    Reader reader{*content};
    const Frame blank;
    Frame frame = read_frame(reader, frames[index].kind == RecordKind::key_frame ? blank : *before, trees);
    if (proof != nullptr) reader("proof", *proof);
    if (const auto read = reader.result(); !read) return malformed(path, read.error());
    return std::make_shared<const Frame>(std::move(frame));
}

Shared<Frame> Recording::State::frame(std::size_t index) {
    if (index >= frames.size()) return nullptr;
    std::size_t first = index;
    while (frames[first].kind != RecordKind::key_frame) --first;
    if (const auto known = std::ranges::find(runs, first, &Run::first); known != runs.end()) {
        runs.splice(runs.begin(), runs, known);
    } else {
        Run& run = runs.emplace_front(Run{first});
        for (std::size_t next = first; next == first || (next < end() && frames[next].kind == RecordKind::frame);
             ++next) {
            const auto one = read(next, run.frames.empty() ? nullptr : run.frames.back(), nullptr);
            if (!one) break;
            run.frames.push_back(*one);
            run.weight += (*one)->weight();
        }
        std::size_t weight =
            std::transform_reduce(runs.begin(), runs.end(), std::size_t{0}, std::plus{}, std::mem_fn(&Run::weight));
        for (; runs.size() > 2 && weight > max_cached_bytes; runs.pop_back()) weight -= runs.back().weight;
    }
    const std::vector<Shared<Frame>>& run = runs.front().frames;
    return index - first < run.size() ? run[index - first] : nullptr;
}

NavMesh Recording::State::mesh_of(const Frame& frame) {
    if (last_mesh.fingerprint() == frame.mesh_version) return last_mesh;
    const auto record = meshes.find(frame.mesh_version);
    if (record == meshes.end()) return head.mesh;
    const auto version = read_record<MeshVersion>(file, record->second);
    const Result<NavMesh> mesh = version ? head.mesh.edited(version->edit) : version.error();
    return last_mesh = mesh ? *mesh : head.mesh;
}

Recording::Recording(std::shared_ptr<State> state) : state_(std::move(state)) {}
Recording::Recording(Recording&&) noexcept = default;
Recording& Recording::operator=(Recording&&) noexcept = default;
Recording::~Recording() = default;

Result<Recording> Recording::open(std::string_view path) {
    auto file = RecordReader::open(path);
    if (!file) return file.error();
    auto head = read_head(file->take_head());
    if (!head) return head.error().at(path);
    auto state = std::make_shared<State>(path, std::move(*file), std::move(*head));
    if (const auto read = state->read_assets(); !read) return malformed(path, read.error());
    if (state->frames.empty())
        return Error{path, 0,
                     "the recording " + (state->flaw.empty() ? "ends" : state->flaw) + " before its first tick"};
    return Recording{std::move(state)};
}

bool Recording::recognizes(std::string_view path) { return RecordReader::recognizes(path); }
std::size_t Recording::ticks() const { return state_->frames.size() - 1; }
int Recording::tick_rate() const { return state_->head.stage.tick_rate; }
const std::string& Recording::flaw() const { return state_->flaw; }
bool Recording::is_damaged() const { return state_->file.ending() == RecordReader::Ending::damaged; }
const Origin& Recording::origin() const { return state_->head.origin; }
ByteView Recording::first_save() const { return state_->head.save; }
std::shared_ptr<Tape> Recording::tape() const { return state_; }

Result<void> Recording::check() {
    Shared<Frame> last;
    for (std::size_t index = 0; index < state_->end(); ++index) {
        Proof proof;
        const auto frame = state_->read(index, last, &proof);
        if (!frame) return frame.error();
        last = *frame;
    }
    return {};
}

} // namespace troupe::inspect
