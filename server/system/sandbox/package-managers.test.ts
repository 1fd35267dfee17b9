import { expect, test } from 'vitest';
import { withoutCredentials } from './package-managers';

test.each([
  [
    'registry=https://mirror.example/\n//mirror.example/:_authToken=made-up\n//mirror.example/:_password=made-up',
    'registry=https://mirror.example/',
  ],
  ['@auth0:registry=https://mirror.example/', '@auth0:registry=https://mirror.example/'],
  [
    '[global]\nindex-url = https://me:made@up@mirror.example/simple\n# was: made-up',
    '[global]\nindex-url = https://mirror.example/simple',
  ],
  [
    'npmRegistryServer: "https://mirror.example"\nnpmAuthToken: made-up\nnpmAuthIdent: made-up',
    'npmRegistryServer: "https://mirror.example"',
  ],
  ['[registries.own]\ntoken = "made-up"', '[registries.own]'],
  [
    '<settings><servers>\n<server><id>a</id></server>\n</servers><api.token>made-up</api.token><mirrors/></settings>',
    '<settings><mirrors/></settings>',
  ],
])('%j', (text, kept) => expect(withoutCredentials(text)).toBe(kept));
