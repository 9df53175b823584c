-- Flies along with its flock for as long as a migration route lasts.
-- Segue's stand-in for the plugin's module of this name, written from its documented behavior.

return ai.module {
    id = 'fmm:pet/migrate', revision = 1,
    behaviors = {
        ai.behavior {
            id = 'fmm:pet/migrate', priority = 1, probe_interval = 10,
            controls = { ai.controls.move, ai.controls.look },
            -- With no can_continue, this also decides when to stop.
            can_start = function(c)
                return c.pet:route_target() ~= nil
            end,
            tick = function(c)
                local target = c.pet:route_target()
                -- The flock sets the pace, so the species' own speed plays no part.
                if target then c.pet:steer_to(target, c.pet.route_cruise) end
            end
        }
    }
}
