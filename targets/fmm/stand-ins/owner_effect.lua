-- Keeps a potion effect on its owner while they are near.
-- Segue's stand-in for the plugin's module of this name, written from its documented behavior.

-- Far longer than the second between renewals, as night vision flickers when it is about to end.
local DURATION_TICKS = 300

return ai.module {
    id = 'fmm:pet/owner_effect', revision = 1,
    settings = {
        effect = 'NIGHT_VISION',
        amplifier = 0, -- 0 is level I
        range = 16,
        wild = false   -- a wild pet has no owner, so it need not run this
    },
    sensors = {
        ai.sensor {
            id = 'fmm:pet/owner_effect', interval = 20,
            sense = function(c)
                c.pet:owner_effect(c.settings.effect, DURATION_TICKS, c.settings.amplifier, c.settings.range)
            end
        }
    }
}
