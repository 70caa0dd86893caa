export type Customer = { name: string; email: string };

function customer(name: string, provider: string): Customer {
  return { name, email: `${name.toLowerCase().replace(" ", ".")}@${provider}.example` };
}

export const CUSTOMERS = {
  maya: customer("Maya Okafor", "fernmail"),
  daniel: customer("Daniel Reyes", "postbox"),
  priya: customer("Priya Raman", "fernmail"),
  walter: customer("Walter Brandt", "harbornet"),
  ingrid: customer("Ingrid Solheim", "postbox"),
  colette: customer("Colette Marsh", "quillmail"),
  tomas: customer("Tomas Novak", "harbornet"),
  ruth: customer("Ruth Adeyemi", "quillmail"),
  owen: customer("Owen Pritchard", "postbox"),
  lucia: customer("Lucia Ferraro", "fernmail"),
  felix: customer("Felix Grant", "quillmail"),
  bev: customer("Bev Tanner", "harbornet"),
  haruka: customer("Haruka Mori", "postbox"),
  samir: customer("Samir Haddad", "fernmail"),
  nora: customer("Nora Lindqvist", "quillmail"),
  jonah: customer("Jonah Weiss", "postbox"),
  amara: customer("Amara Diallo", "fernmail"),
  callum: customer("Callum Reid", "harbornet"),
  edith: customer("Edith Park", "quillmail"),
  gus: customer("Gus Whitfield", "harbornet"),
  katrin: customer("Katrin Vogel", "postbox"),
  victor: customer("Victor Hale", "swiftpost"),
  dana: customer("Dana Kessler", "swiftpost"),
  leon: customer("Leon Marchetti", "postbox"),
  tessa: customer("Tessa Boyd", "swiftpost"),
  craig: customer("Craig Dunmore", "swiftpost"),
  helen: customer("Helen Ashby", "quillmail"),
  mateo: customer("Mateo Silva", "fernmail"),
};
