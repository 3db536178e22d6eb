import type { uploadRoutes } from '../../../core/protocol/uploads.ts';
import type { Handlers } from '../../http/app-scope.ts';
import { requireUploader } from './service.ts';

export const uploadHandlers: Handlers<typeof uploadRoutes> = {
  'POST /uploads': ({ services, caller, body: { name, declaredBytes, body, key } }) =>
    services.uploads.add(requireUploader(caller), name, declaredBytes, body, key),
  'DELETE /uploads/:id': ({ services, caller, params }) =>
    services.uploads.remove(requireUploader(caller), params.id),
};
