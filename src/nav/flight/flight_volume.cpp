// The questions that need no search, in metres, and the `.fly` file.
#include "space.h"

#include <troupe/core/archive.h>
#include <troupe/core/detail/sealed_file.h>
#include <troupe/core/files.h>
#include <troupe/core/text.h>

namespace troupe {
namespace {

constexpr FileKind flight_file{"FLYV", "flight volume", 1};

Error malformed(const Error& error) { return Error{"the flight volume is malformed: " + error.cause()}; }

} // namespace

FlightVolume::FlightVolume() : space_(std::make_shared<const nav::flight::Space>()) {}

// The file holds the definition, so loading checks everything that building does.
Bytes FlightVolume::save() const {
    Writer writer;
    read_fields(space_->to_def(), writer);
    return seal(flight_file, writer.bytes());
}

Result<FlightVolume> FlightVolume::load(ByteView file) {
    const auto unsealed = unseal(flight_file, file);
    if (!unsealed) return unsealed.error();
    Reader reader{unsealed->content};
    FlightVolumeDef def;
    def.fields(reader);
    if (const auto read = reader.result(); !read) return malformed(read.error());
    auto volume = build(def);
    if (!volume) return malformed(volume.error());
    return volume;
}

Result<FlightVolume> FlightVolume::open(std::string_view path) {
    const auto file = read_file(path);
    if (!file) return file.error();
    auto volume = load(*file);
    if (!volume) return volume.error().at(path);
    return volume;
}

bool FlightVolume::recognizes(ByteView file) { return is_sealed_as(flight_file, file); }

const FlightStats& FlightVolume::stats() const { return space_->stats; }
float FlightVolume::radius() const { return space_->radius; }
float FlightVolume::cell() const { return space_->cell; }
std::uint64_t FlightVolume::fingerprint() const { return space_->fingerprint; }

void FlightVolume::for_each_box(FunctionRef<void(const Bounds&, std::uint32_t)> visit) const {
    for (std::size_t i = 0; i < space_->boxes.size(); ++i)
        visit(space_->to_world(space_->boxes[i]), space_->island_of[i]);
}

std::optional<Vec3> FlightVolume::locate(Vec3 point, float reach) const {
    const auto place = space_->locate(point, reach);
    if (!place) return std::nullopt;
    return place->point == space_->to_cells(point) ? point : space_->to_world(place->point);
}

Result<Vec3> FlightVolume::snap(Vec3 point) const {
    if (const auto clear = locate(point)) return *clear;
    std::string cause = "the position " + to_text(point) + " is not in the flight volume";
    if (const auto air = locate(point, infinity))
        cause += ": the nearest free air is " + to_text(distance(*air, point)) + " m away, at " + to_text(*air);
    return Error{cause};
}

bool FlightVolume::is_clear(Vec3 from, Vec3 to) const {
    return !space_->cast(space_->to_cells(from), space_->to_cells(to), 0);
}

FlightHit FlightVolume::ray_cast(Vec3 from, Vec3 to) const {
    const nav::flight::Point start = space_->to_cells(from);
    const nav::flight::Point target = space_->to_cells(to);
    const auto contact = space_->cast(start, target, 0);
    if (!contact) return {.end = to};
    FlightHit hit{.end = from, .blocked = true, .fraction = 0};
    if (contact->axis < 0) return hit;

    const double way = target[contact->axis] - start[contact->axis];
    (contact->axis == 0 ? hit.normal.x : contact->axis == 1 ? hit.normal.y : hit.normal.z) = way > 0 ? -1 : 1;
    // Rounding may put the end into another cell that the line grazes, so it backs off until it is clear.
    const double step = nav::flight::inset / distance(start, target);
    for (std::uint64_t steps = 1; static_cast<double>(steps) * step < contact->share; steps *= 2) {
        const double back = static_cast<double>(steps) * step;
        const Vec3 end = space_->to_world(between(start, target, contact->share - back));
        if (!is_clear(end)) continue;
        hit.end = end;
        hit.fraction = static_cast<float>(contact->share - back);
        break;
    }
    return hit;
}

std::optional<std::uint32_t> FlightVolume::island(Vec3 point) const {
    const auto place = space_->locate(point, reach());
    return place ? std::optional{space_->island_of[place->box]} : std::nullopt;
}

double FlightVolume::island_volume(std::uint32_t island) const {
    if (island >= space_->islands.size()) return 0;
    return static_cast<double>(space_->islands[island].cells) * cell() * cell() * cell();
}

} // namespace troupe
