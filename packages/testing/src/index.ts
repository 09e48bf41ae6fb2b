export { signedRequest, type SignedRequest, type SignedRequestOptions } from './signed-request.js';
export { storeContract, type StoreContractOptions } from './store-contract.js';
