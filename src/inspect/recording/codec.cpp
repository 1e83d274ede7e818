#include "codec.h"

namespace troupe::inspect {
namespace {

// Each is a list of one, so that a reader can tell an empty part from one that is left out.
template <class T>
void write_parts(const T& whole, const T& before, Writer& writer) {
    T::for_each_part([&](FieldName name, auto member) {
        if (whole.*member && whole.*member != before.*member) writer(name, std::span{(whole.*member).get(), 1});
    });
}

template <class T>
void read_part(FieldName name, Shared<T>& part, Reader& reader) {
    std::vector<T> one;
    reader(name, one);
    if (!one.empty()) part = std::make_shared<const T>(std::move(one.front()));
}

template <class T>
void read_parts(T& whole, const T& before, Reader& reader) {
    T::for_each_part([&](FieldName name, auto member) {
        whole.*member = before.*member;
        read_part(name, whole.*member, reader);
    });
}

// For the parts that older recordings lack.
template <class... T>
void default_to_empty(Shared<T>&... parts) {
    ((parts = parts ? parts : std::make_shared<const T>()), ...);
}

const Mind& earlier_mind(const Frame& before, std::string_view name) {
    static const Mind blank;
    const Mind* const mind = before.find_mind(name);
    return mind != nullptr ? *mind : blank;
}

// Byte by byte across the poses, since neighbours in that order are far more alike than in memory's.
Bytes transposed(ByteView bytes, std::size_t rows) {
    Bytes turned(bytes.size());
    const std::size_t columns = rows > 0 ? bytes.size() / rows : 0;
    for (std::size_t row = 0; row < rows; ++row) {
        for (std::size_t column = 0; column < columns; ++column)
            turned[column * rows + row] = bytes[row * columns + column];
    }
    return turned;
}

// Each byte's difference from the last frame's, if the two have as many.
void mix_with(Bytes& bytes, const Frame& before) {
    const ByteView earlier = std::as_bytes(std::span{before.poses});
    for (std::size_t i = 0; earlier.size() == bytes.size() && i < bytes.size(); ++i) bytes[i] ^= earlier[i];
}

} // namespace

void write_head(const Head& head, Writer& writer) {
    writer("origin", head.origin);
    writer("stage", head.stage);
    writer("material_of", head.stage.material_of);
    writer("navmesh", head.mesh.save());
    if (head.stage.geometry != head.mesh.geometry()) {
        writer.group("geometry", [&] {
            writer("vertices", head.stage.geometry->vertices);
            writer("indices", head.stage.geometry->indices);
        });
    }
    writer("save", head.save);
}

Result<Head> read_head(ByteView content) {
    Reader reader{content};
    Head head;
    Bytes mesh_file;
    reader("origin", head.origin);
    reader("stage", head.stage);
    reader("material_of", head.stage.material_of);
    reader("navmesh", mesh_file);
    reader.group("geometry", [&] {
        Geometry geometry;
        reader("vertices", geometry.vertices);
        reader("indices", geometry.indices);
        reader.require(static_cast<bool>(geometry.check()), "its level is not sound");
        head.stage.geometry = std::make_shared<const Geometry>(std::move(geometry));
    });
    reader("save", head.save);
    if (const auto read = reader.result(); !read) return Error{"the recording is malformed: " + read.error().cause()};
    const Result<NavMesh> mesh = NavMesh::load(mesh_file);
    if (!mesh) return mesh.error();
    head.mesh = *mesh;
    if (!head.stage.geometry) head.stage.geometry = mesh->geometry();
    return head;
}

std::vector<std::uint16_t> digests_of(World& world, std::span<const AgentId> cast, Writer& scratch) {
    std::vector<std::uint16_t> digests;
    for (const AgentId agent : cast) {
        for (const std::uint64_t hash : Probe{world}.hashes(agent, scratch))
            digests.push_back(static_cast<std::uint16_t>(hash));
    }
    return digests;
}

void write_frame(const Frame& frame, const Frame& before, Writer& writer) {
    writer("tick", frame.tick);
    writer("date", frame.date);
    writer("left_out", frame.left_out);
    writer("mesh", frame.mesh_version);
    write_parts(frame, before, writer);
    const ByteView raw = std::as_bytes(std::span{frame.poses});
    Bytes poses{raw.begin(), raw.end()};
    mix_with(poses, before);
    writer("poses", transposed(poses, frame.cast->size()));
    writer("happenings", frame.happenings);
    writer("phase_times", frame.phase_times);
    writer.groups("minds", frame.minds.size(), [&](std::size_t index) {
        const Mind& mind = frame.minds[index];
        writer("name", mind.name);
        writer("tree", mind.tree ? mind.tree->id : "");
        write_parts(mind, earlier_mind(before, mind.name), writer);
    });
}

Frame read_frame(Reader& reader, const Frame& before, const TreeSheets& trees) {
    Frame frame;
    Bytes poses;
    reader("tick", frame.tick, Range{Tick{0}, Tick{1} << 60});
    reader("date", frame.date);
    reader("left_out", frame.left_out);
    reader("mesh", frame.mesh_version);
    read_parts(frame, before, reader);
    default_to_empty(frame.census, frame.fixtures, frame.usage, frame.open_doors);
    reader("poses", poses);
    reader("happenings", frame.happenings);
    reader("phase_times", frame.phase_times);
    reader.groups("minds", [&](std::size_t) {
        Mind& mind = frame.minds.emplace_back();
        std::string tree;
        reader("name", mind.name);
        reader("tree", tree);
        if (const auto sheet = trees.find(tree); sheet != trees.end()) mind.tree = sheet->second;
        read_parts(mind, earlier_mind(before, mind.name), reader);
        for (const Loan& loan : mind.loans ? std::span{*mind.loans} : std::span<const Loan>{}) {
            if (const auto sheet = trees.find(loan.tree); sheet != trees.end())
                mind.borrowed_trees.push_back(sheet->second);
        }
        reader.require(mind.running && mind.trace && mind.keys && mind.states, "a mind is incomplete");
    });
    bool is_whole = true;
    Frame::for_each_part([&](FieldName, auto member) { is_whole = is_whole && frame.*member; });
    if (!reader.require(is_whole && poses.size() == frame.cast->size() * sizeof(Pose), "a tick is incomplete"))
        return {};
    poses = transposed(poses, sizeof(Pose));
    mix_with(poses, before);
    frame.poses.resize(poses.size() / sizeof(float));
    std::ranges::copy(poses, std::as_writable_bytes(std::span{frame.poses}).begin());
    return frame;
}

} // namespace troupe::inspect
