#!/usr/bin/env node
import module from 'node:module';
import './check-node.js';

module.enableCompileCache();
await import('../dist/cli.js');
