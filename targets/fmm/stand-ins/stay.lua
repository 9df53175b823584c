-- Keeps to the spot where it was told to stay, shifting a little now and then.
-- Segue's stand-in for the plugin's module of this name, written from its documented behavior.

return ai.module {
    id = 'fmm:pet/stay', revision = 1,
    settings = {
        speed = 0.03,
        bob_ticks = 40,   -- between shifts
        bob_radius = 0.5  -- blocks from the spot
    },
    memories = { stay_target = 'position', stay_next_bob = 'integer' },
    behaviors = {
        ai.behavior {
            id = 'fmm:pet/stay', priority = 5, probe_interval = 4,
            controls = { ai.controls.move, ai.controls.look },
            can_start = function(c)
                return c.pet.staying
            end,
            tick = function(c)
                local spot = c.pet.stay_anchor
                if not spot then return end
                if c.tick >= (c.memory:get('stay_next_bob') or 0) then
                    c.memory:set('stay_target', c.pet:rest_point(spot, c.settings.bob_radius) or spot)
                    c.memory:set('stay_next_bob', c.tick + c.settings.bob_ticks)
                end
                c.pet:steer_to(c.memory:get('stay_target'), c.settings.speed * c.pet.species.speed)
            end,
            stop = function(c)
                c.memory:forget('stay_target')
                c.memory:forget('stay_next_bob')
            end
        }
    }
}
