-- Stings players who touch it when wild, and hostile mobs beside it when owned.
-- Segue's stand-in for the plugin's module of this name, written from its documented behavior.

-- The arguments that both kinds of sting end with.
local function venom(s)
    return s.effect, s.duration_ticks, s.amplifier, s.damage, s.cooldown_seconds * 20
end

return ai.module {
    id = 'fmm:pet/sting', revision = 1,
    settings = {
        wild = true,          -- wild ones sting players
        pets = true,          -- owned ones sting hostile mobs
        effect = 'SLOWNESS',  -- a potion effect, or NONE
        duration_ticks = 60,
        amplifier = 0,        -- 0 is level I
        damage = 0,           -- half hearts
        cooldown_seconds = 3, -- for each victim
        reach = 0.5           -- blocks, for mobs
    },
    sensors = {
        ai.sensor {
            id = 'fmm:pet/sting_players', interval = 4,
            sense = function(c)
                -- Called even when it is off, so that old touches are cleared.
                c.pet:sting_contacts(c.pet.wild and c.settings.wild, venom(c.settings))
            end
        },
        ai.sensor {
            id = 'fmm:pet/sting_mobs', interval = 10,
            sense = function(c)
                if c.settings.pets and not c.pet.wild then
                    c.pet:sting_enemies(c.settings.reach, venom(c.settings))
                end
            end
        }
    }
}
