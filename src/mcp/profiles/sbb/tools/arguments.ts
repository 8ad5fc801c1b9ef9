import * as z from "zod/v4";
import { whole } from "../../../tools/shared-arguments.ts";

export const place = (description: string) => z.string().max(200).describe(`${description}: a name or a UIC number`);

export const query = z.string().max(200).describe("All or part of the name");

export const latitude = z.number().min(-90).max(90);

export const longitude = z.number().min(-180).max(180);

export const DEFAULT_PLACES = 10;

export const placeLimit = whole(1, 50, `Default ${DEFAULT_PLACES}`);
