import { LuaFactory, type LuaEngine } from 'wasmoon';

/** A call to the runtime: the tick, the method and its arguments. */
export type RuntimeCall = [tick: number, method: string, ...values: unknown[]];

export interface StandIn {
  record(method: string, values: unknown[]): void;
  clipOn(layer: number): string;
  random?: () => number;
  /** With these, it runs the behavior. */
  streams?: { behavior: () => number; world: () => number };
  listener?: (kind: string, name: string) => void;
}

/** Values cross as JSON, which keeps every digit and tells `nil` from a missing argument. */
const HARNESS = String.raw`
local function json(value)
  if value == nil then return "null" end
  if type(value) == "number" then return string.format("%.17g", value) end
  if type(value) == "boolean" then return tostring(value) end
  if type(value) == "string" then
    return '"' .. value:gsub('[%c"\\]', function(c) return ("\\u%04x"):format(c:byte()) end) .. '"'
  end
  local items = {}
  for index, item in ipairs(value) do items[index] = json(item) end
  if #items > 0 then return "[" .. table.concat(items, ",") .. "]" end
  for key, item in pairs(value) do items[#items + 1] = json(key) .. ":" .. json(item) end
  return "{" .. table.concat(items, ",") .. "}"
end

local here = { x = 0, y = 0, z = 0 }
local entity = { anim_clip = function(_, layer) return clip_on(layer) end, position = function() return here end }
for _, method in ipairs({ "anim_play", "anim_stop", "anim_layer" }) do
  entity[method] = function(_, one, other) record(method, "[" .. json(one) .. "," .. json(other) .. "]") end
end

local allowed = {}
for name in ("error ipairs math pairs setmetatable table tostring type"):gmatch("%S+") do
  allowed[name] = _G[name]
end
local function refuse(_, name) error("The module uses the global " .. name) end
setmetatable(allowed, { __index = refuse, __newindex = refuse })

local c
local function told(kind, name) listener(kind, name) end
function create(state, behavior)
  local Controller = assert(load(source, "=module", "t", allowed))()
  local streams = world_random and { scripts = random, behavior = behavior_random, world = world_random }
  here = { x = 0, y = 0, z = 0 }
  c = Controller.new(entity, { state = state, behavior = behavior, random = streams or random, listener = listener and told })
end
function set_place(thing, x, z) c:set_place(thing, x and { x = x, y = 0, z = z }) end
-- As a mod would, on each tick.
function move() here = { x = here.x + c.velocity.x / 20, y = 0, z = here.z + c.velocity.z / 20 } end
function module_and_entity() return getmetatable(c), entity end
function invoke(method, ...) return c[method](c, ...) end
function fault() return c.fault end
`;

/** Runs an exported module in Lua 5.4, with no globals but a few of the standard ones. */
export class LuaController {
  private constructor(private readonly lua: LuaEngine) {}

  static async open(): Promise<LuaController> {
    const lua = await new LuaFactory().createEngine();
    lua.doStringSync(HARNESS);
    return new LuaController(lua);
  }

  create(text: string, state: string | number | undefined, standIn: StandIn): void {
    const { global } = this.lua;
    global.set('source', text);
    global.set('random', standIn.random);
    global.set('clip_on', (layer: number) => standIn.clipOn(layer));
    global.set('record', (method: string, values: string) =>
      standIn.record(method, JSON.parse(values) as unknown[]),
    );
    global.set('behavior_random', standIn.streams?.behavior);
    global.set('world_random', standIn.streams?.world);
    global.set('listener', standIn.listener);
    this.call('create', state, standIn.streams !== undefined);
  }

  invoke(method: string, ...values: unknown[]): unknown {
    return this.call('invoke', method, ...values);
  }

  get fault(): unknown {
    return this.call('fault');
  }

  evaluate(expression: string): unknown {
    return this.lua.doStringSync(`return ${expression}`);
  }

  close(): void {
    this.lua.global.close();
  }

  call(name: string, ...values: unknown[]): unknown {
    return (this.lua.global.get(name) as (...all: unknown[]) => unknown)(...values) ?? null;
  }
}
