import { ChildProcess } from 'node:child_process';

ChildProcess.prototype.spawn = () => {
  throw new Error('A test that starts a process belongs in a file named *.slow.test.ts.');
};
