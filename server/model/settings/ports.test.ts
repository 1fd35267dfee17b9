import { expect, test } from 'vitest';
import { servicePorts } from './ports';

test.each([
  [{ URL: 'postgres://app:$PGPASSWORD@localhost/$SERVICE_ID' }, [5432]],
  [{ URL: 'redis://127.0.0.1:6380/1', OTHER: 'localhost:9092' }, [6380, 9092]],
  [{ URL: 'postgres://localhost:$SERVICE_PORT/app' }, []],
  [{ URL: 'postgres://db.example.com:5432/app', OTHER: 'http://localhost.example.com' }, []],
  [{ PGDATABASE: '$SERVICE_ID' }, [5432]],
  [{ PGHOST: 'localhost', PGPORT: '5433' }, [5433]],
  [{ PGHOST: 'db.example.com', PGPORT: '5433' }, []],
  [{ PGHOST: 'db.example.com' }, []],
  [{ PGPASSWORD: 'made-up' }, []],
  [{ PGPORT: '$SERVICE_PORT' }, []],
])('%j leads to the ports %j', (env, ports) => expect(servicePorts(env)).toEqual(ports));
