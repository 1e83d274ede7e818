#include <troupe/world/debug_draw.h>
#include <troupe/world/probe.h>

namespace troupe {
namespace {

constexpr Colour wall_colour = 0x2fa8e0;
constexpr Colour edge_colour = 0x1c4f66;
constexpr Colour link_colour = 0xc678dd;
constexpr Colour body_colour = 0xf2f2f2;
constexpr Colour path_colour = 0x5fd35f;
constexpr Colour view_colour = 0xe5c07b;
constexpr Colour seen_colour = 0xf04a3a;
constexpr Colour remembered_colour = 0xf0962e;

// Or the lines would flicker in and out of the floor.
constexpr Vec3 clearance{0, 0.05f, 0};

/// Takes the level's points.
class Painter {
public:
    Painter(World& world, DebugDraw& canvas, const DrawDef& def)
        : world_(world), probe_(world), canvas_(canvas), def_(def), shift_(clearance - world.origin()) {}

    void navmesh() const {
        const NavMesh& mesh = world_.navmesh();
        mesh.for_each_polygon([&](const PolygonView& polygon) {
            Bounds box;
            for (const Vec3 corner : polygon.corners) box.include(corner);
            if (!is_near(box.min + box.size() * 0.5f, length(box.size()) / 2)) return;
            for (std::size_t i = 0; i < polygon.corners.size(); ++i) {
                const PolygonId beyond = polygon.neighbours[i];
                if (beyond < polygon.id) continue; // That one draws it.
                line(polygon.corners[i], polygon.corners[(i + 1) % polygon.corners.size()],
                     beyond == PolygonId::none ? wall_colour : edge_colour);
            }
        });
        mesh.for_each_crossing([&](const Crossing& link) {
            if (is_near(mesh.position(link.from))) line(mesh.position(link.from), mesh.position(link.to), link_colour);
        });
    }

    void agents() const {
        probe_.for_each_agent([&](AgentId agent, Vec3 feet, Detail /*detail*/) {
            if (!is_near(feet)) return;
            const AgentView view = *world_.agent(agent);
            if (def_.agents) body(agent, view, feet);
            if (def_.paths) path(agent, feet);
            if (def_.senses) senses(agent, view, feet);
        });
    }

private:
    bool is_near(Vec3 point, float margin = 0) const {
        return distance(point - world_.origin(), def_.centre) <= def_.range + margin;
    }
    void line(Vec3 from, Vec3 to, Colour colour) const { canvas_.line(from + shift_, to + shift_, colour); }

    /// Part of a circle, as much of it to the left of `middle` as to the right. Less than a whole one has its sides.
    void sector(Vec3 centre, Vec2 middle, float degrees, Colour colour) const {
        constexpr int pieces = 16;
        const auto rim = [&](int piece) {
            return centre +
                   lift(rotated(middle, unit_vector(radians(degrees) * (static_cast<float>(piece) / pieces - 0.5f))));
        };
        for (int piece = 0; piece < pieces; ++piece) line(rim(piece), rim(piece + 1), colour);
        if (degrees >= 360) return;
        for (const int side : {0, pieces}) line(centre, rim(side), colour);
    }

    void body(AgentId agent, const AgentView& view, Vec3 feet) const {
        const Steering size = probe_.steering(agent);
        const Vec3 top = feet + Vec3{0, view.flies ? size.radius : size.height * size.stature, 0};
        sector(feet, flat(view.facing) * size.radius, 360, body_colour);
        line(feet, feet + view.facing * (2 * size.radius), body_colour);
        line(feet, top, body_colour);
        std::string label{view.name};
        if (!view.state.empty()) label.append(": ").append(view.state);
        canvas_.label(top + shift_, label, body_colour);
    }

    void path(AgentId agent, Vec3 from) const {
        for (const Vec3 next : probe_.path(agent)) line(std::exchange(from, next), next, path_colour);
    }

    void senses(AgentId agent, const AgentView& view, Vec3 feet) const {
        const sense::SensesDef* const def = world_.perception().senses(agent);
        if (def == nullptr || view.detail != Detail::full || view.is_corpse) return;
        // With no faction, it has no enemies to look for.
        const bool looks = def->sight_range > 0 && (!view.faction.empty() || def->notices != sense::Notices::hostiles);
        if (looks) sector(feet, flat(view.facing) * def->sight_range, def->field_of_view, view_colour);
        for (const sense::Contact& contact : world_.perception().contacts(agent))
            line(feet, contact.position, contact.visible ? seen_colour : remembered_colour);
    }

    const World& world_;
    Probe probe_;
    DebugDraw& canvas_;
    const DrawDef& def_;
    Vec3 shift_;
};

} // namespace

void draw(World& world, DebugDraw& canvas, const DrawDef& def) {
    const Painter painter{world, canvas, def};
    if (def.navmesh) painter.navmesh();
    painter.agents();
}

} // namespace troupe
