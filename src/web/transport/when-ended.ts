/** The same response, with a call once its body has been sent or the client has stopped reading it. */
export function whenEnded(response: Response, ended: () => void): Response {
  if (!response.body) {
    ended();
    return response;
  }
  const { readable, writable } = new TransformStream();
  response.body.pipeTo(writable).then(ended, ended);
  return new Response(readable, response);
}
